#include "plot/figure_plot.hpp"

namespace hiclens::ui {

FigurePlot::FigurePlot(QWidget* parent, std::optional<FigureSettings> figure)
    : QCustomPlot(parent), figure_(std::move(figure)) {
  setMinimumSize(100, 100);  // it cannot draw on nothing
  if (!figure_) return;
  constexpr double points_per_mm = 72 / 25.4;
  const auto pixels = [](double mm) { return qRound(mm * points_per_mm * pixels_per_point); };
  QFont print = font();
  print.setFamilies({"Arial", "Helvetica", "Liberation Sans", print.family()});
  print.setPixelSize(qRound(figure_->text_pt * pixels_per_point));
  print.setHintingPreference(QFont::PreferNoHinting);
  setFont(print);
  setViewport({0, 0, pixels(figure_->width_mm), pixels(figure_->height_mm)});
}

void FigurePlot::resizeEvent(QResizeEvent* /*event*/) {
  if (figure_) return;
  setViewport(rect());
  arrange();
  replot(rpQueuedRefresh);
}

void FigurePlot::changeEvent(QEvent* event) {
  if (!figure_ && event->type() == QEvent::PaletteChange) rebuild();
  QCustomPlot::changeEvent(event);
}

}  // namespace hiclens::ui
