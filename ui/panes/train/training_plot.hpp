#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "jobs/train/training.hpp"
#include "plot/figure_plot.hpp"

namespace hiclens::ui {

/// A training as it goes: its loss, its validation score, and one tile before, through and without the
/// thinning.
class TrainingPlot : public FigurePlot {
  Q_OBJECT

 public:
  explicit TrainingPlot(QWidget* parent);

  /// Forgets the curves.
  void begin(int steps, const QString& measure);
  void add_step(int step, const Losses& losses);
  void add_checkpoint(const Checkpoint& checkpoint);
  [[nodiscard]] const std::vector<Checkpoint>& checkpoints() const { return checkpoints_; }

 protected:
  void rebuild() override;
  void arrange() override;

 private:
  void draw_preview(QCPPainter& painter, const QRect& area) const;

  int steps_ = 1;
  QString measure_;
  /// Running means of the loss and its terms, at up to a few hundred steps.
  std::map<std::string, std::vector<QCPGraphData>> curves_;
  std::vector<Checkpoint> checkpoints_;
  std::array<QCPAxisRect*, 2> frames_{};
  QCPLayoutElement* legend_ = nullptr;
  QCPLayoutElement* preview_ = nullptr;
  QTimer redrawing_;
};

}  // namespace hiclens::ui
