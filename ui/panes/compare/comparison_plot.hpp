#pragma once

#include "jobs/compare_groups/group_comparison.hpp"
#include "plot/figure_plot.hpp"
#include "plot/frames.hpp"

namespace hiclens::ui {

/// Two groups' insulation and compartments with their intervals and, if there are sites, their pile-ups.
class ComparisonPlot : public FigurePlot {
  Q_OBJECT

 public:
  explicit ComparisonPlot(QWidget* parent, std::optional<FigureSettings> figure = std::nullopt);

  void show_comparison(std::shared_ptr<const Comparison> comparison);
  /// In base pairs.
  void show_range(const QCPRange& range);
  [[nodiscard]] QCPRange range() const { return range_; }

 protected:
  void rebuild() override;
  void arrange() override;

 private:
  void add_intervals(QCPAxisRect* frame, const std::vector<Interval>& intervals, Bp resolution,
                     std::size_t side);
  void add_pile_ups(FreeLayout& layout);

  std::shared_ptr<const Comparison> comparison_;
  QCPRange range_;
  QCPTextElement* heading_ = nullptr;
  std::array<QCPTextElement*, 2> legend_{};
  /// Insulation, then compartments.
  std::array<QCPAxisRect*, 2> tracks_{};
  /// Two maps, their colour bar and their insulation; empty without sites.
  std::vector<QCPAxisRect*> piles_;
  std::array<QCPTextElement*, 2> pile_titles_{};
};

}  // namespace hiclens::ui
