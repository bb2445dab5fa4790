#include "panes/train/training_plot.hpp"

#include <cmath>

#include "common/qt_text.hpp"
#include "plot/colour_scale.hpp"
#include "plot/frames.hpp"
#include "plot/legend.hpp"

namespace hiclens::ui {

TrainingPlot::TrainingPlot(QWidget* parent) : FigurePlot(parent, std::nullopt), measure_("score") {
  redrawing_.setSingleShot(true);
  connect(&redrawing_, &QTimer::timeout, this, &TrainingPlot::rebuild);
  TrainingPlot::rebuild();
}

void TrainingPlot::begin(int steps, const QString& measure) {
  steps_ = steps;
  measure_ = measure;
  curves_.clear();
  checkpoints_.clear();
  rebuild();
}

void TrainingPlot::add_step(int step, const Losses& losses) {
  // Single steps are too noisy to read, so each point is the mean of a run of them.
  const int run = 1 + (steps_ / 60);
  for (const auto& [name, value] : losses) {
    std::vector<QCPGraphData>& curve = curves_[name];
    const int place = (step - 1) % run;
    if (place == 0 || curve.empty()) curve.emplace_back(step, value);
    curve.back() = {static_cast<double>(step), std::lerp(curve.back().value, value, 1.0 / (place + 1))};
  }
  if (!redrawing_.isActive()) redrawing_.start(300);
}

void TrainingPlot::add_checkpoint(const Checkpoint& checkpoint) {
  checkpoints_.push_back(checkpoint);
  rebuild();
}

void TrainingPlot::draw_preview(QCPPainter& painter, const QRect& area) const {
  const int line = fontMetrics().height();
  if (checkpoints_.empty()) {
    painter.setPen(inks().note);
    painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap,
                     "A tile of a validation cell appears here after each tenth of the steps.");
    return;
  }
  const int side = std::min((area.width() / 3) - line, area.height() - line);
  const ColourScale scale{.range = {0.01, 1}, .colour_map = "Fall"};
  for (int at = 0; const char* title : {"Thinned input", "Network", "All contacts"}) {
    const Tile& tile = checkpoints_.back().preview.at(at);
    const QRect place(area.left() + (at++ * area.width() / 3), area.top() + line, side, side);
    painter.drawText(QRect(place.left(), area.top(), side, line), Qt::AlignCenter, title);
    draw_pixels(painter, place, scale.paint({{0, tile_side}, {0, tile_side}, 1, {tile.begin(), tile.end()}}));
    painter.drawRect(place);
  }
}

void TrainingPlot::rebuild() {
  auto* layout = new FreeLayout(*this);
  setBackground(inks().ground);
  for (QCPAxisRect*& frame : frames_) {
    frame = layout->add_frame(QCPAxis::atLeft | QCPAxis::atBottom, inks());
    x_of(frame)->setRange(0, 1.02 * steps_);
    y_of(frame)->ticker()->setTickCount(3);
  }
  // The terms differ by powers of ten. Lens has one, which is negative.
  Legend legend;
  if (curves_.size() > 2) {
    y_of(frames_[0])->setScaleType(QCPAxis::stLogarithmic);
    y_of(frames_[0])->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
  }
  for (const auto& [name, curve] : curves_) {
    if (name != "loss" && curves_.size() <= 2) continue;
    QCPGraph* graph = addGraph(x_of(frames_[0]), y_of(frames_[0]));
    graph->data()->set({curve.begin(), curve.end()}, true);
    graph->setPen(name == "loss" ? QPen(inks().text, 2) : QPen(Inks::series(legend.swatches.size()), 1));
    if (curves_.size() > 2)
      legend.swatches.emplace_back(name == "loss" ? "weighted sum" : to_qt(name), graph->pen().color());
  }
  QCPGraph* scores = addGraph(x_of(frames_[1]), y_of(frames_[1]));
  scores->setPen(inks().curve);
  scores->setScatterStyle({QCPScatterStyle::ssDisc, 5});
  QCPGraph* best = addGraph(x_of(frames_[1]), y_of(frames_[1]));
  best->setScatterStyle({QCPScatterStyle::ssDisc, Inks::series(1), 10});
  for (const Checkpoint& checkpoint : checkpoints_) {
    scores->addData(checkpoint.step, checkpoint.score);
    if (checkpoint.is_best) best->setData({static_cast<double>(checkpoint.step)}, {checkpoint.score});
  }
  for (const QCPAxisRect* frame : frames_) {
    y_of(frame)->rescale();
    y_of(frame)->scaleRange(1.2);
  }
  y_of(frames_[0])->setLabel("Loss");
  y_of(frames_[1])->setLabel("Validation " + measure_);
  x_of(frames_[0])->setTickLabels(false);
  x_of(frames_[1])->setLabel("Step");
  legend_ = new DrawnElement(
      *layout, inks(), [legend](QCPPainter& painter, const QRect& area) { legend.draw(painter, area); });
  preview_ = new DrawnElement(
      *layout, inks(), [this](QCPPainter& painter, const QRect& area) { draw_preview(painter, area); });
  TrainingPlot::arrange();
  replot(rpQueuedReplot);
}

void TrainingPlot::arrange() {
  const int line = fontMetrics().height();
  const QRect all = viewport().adjusted(5 * line, 2 * line, -line, -line / 2);
  const int preview = std::min(all.width() / 3, all.height() / 3);
  const int height = (all.height() - preview - (4 * line)) / 2;
  legend_->setOuterRect({0, line / 2, viewport().width(), line});
  for (const int at : {0, 1})
    frames_.at(at)->setOuterRect({all.left(), all.top() + (at * (height + (line / 2))), all.width(), height});
  preview_->setOuterRect({all.left(), all.bottom() - preview, all.width(), preview});
}

}  // namespace hiclens::ui
