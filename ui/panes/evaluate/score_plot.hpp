#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "jobs/evaluate/evaluation.hpp"
#include "plot/figure_plot.hpp"

namespace hiclens::ui {

/// A row for each method, and a column for held-out bits and for another measure, or for that at
/// each of the ratios of Wang et al. Dots are cells; bars are means with their 95% intervals.
class ScorePlot : public FigurePlot {
  Q_OBJECT

 public:
  explicit ScorePlot(QWidget* parent, std::optional<FigureSettings> figure = std::nullopt);

  void show_scores(std::shared_ptr<const Evaluation> evaluation, const std::string& measure);

 protected:
  void rebuild() override;
  void arrange() override;

 private:
  void add_column(QCPAxisRect* frame, const Measure& measure);

  std::shared_ptr<const Evaluation> evaluation_;
  std::vector<const Measure*> measures_;
  std::vector<QCPAxisRect*> frames_;
  QCPTextElement* heading_ = nullptr;
};

}  // namespace hiclens::ui
