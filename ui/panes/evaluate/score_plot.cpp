#include "panes/evaluate/score_plot.hpp"

#include <cmath>
#include <utility>

#include "common/qt_text.hpp"
#include "plot/frames.hpp"

namespace hiclens::ui {

ScorePlot::ScorePlot(QWidget* parent, std::optional<FigureSettings> figure)
    : FigurePlot(parent, std::move(figure)) {
  ScorePlot::rebuild();
}

void ScorePlot::show_scores(std::shared_ptr<const Evaluation> evaluation, const std::string& measure) {
  evaluation_ = std::move(evaluation);
  measures_.clear();
  for (const Measure& each : measures()) {
    if (each.name == "forgiving" || each.family == measure) measures_.push_back(&each);
  }
  rebuild();
}

void ScorePlot::add_column(QCPAxisRect* frame, const Measure& measure) {
  const auto add_points = [&](const QColor& colour, double size) {
    QCPGraph* points = addGraph(y_of(frame), x_of(frame));
    points->setLineStyle(QCPGraph::lsNone);
    points->setScatterStyle(
        QCPScatterStyle(QCPScatterStyle::ssCircle, Qt::NoPen, colour, size * fontMetrics().height()));
    return points;
  };
  for (double row = 0; const MethodScores& method : evaluation_->methods) {
    const bool is_baseline = method.is_raw() || method.is_baseline();
    const QColor colour = &method == &evaluation_->recommended()
                              ? Inks::series(1)
                              : std::array{inks().curve, inks().note}.at(is_baseline ? 1 : 0);
    QColor faint = colour;
    faint.setAlpha(80);
    QCPGraph* cells = add_points(faint, 0.3);
    const std::vector<double>& values = method.by_cell.at(measure.name);
    for (double at = 0.5; const double value : values)
      cells->addData(row + (0.5 * ((at++ / static_cast<double>(values.size())) - 0.5)), value);
    const Interval interval = method.over_cells(measure.name);
    add_points(colour, 0.55)->addData(row, interval.mean);
    auto* bar = new QCPCurve(x_of(frame), y_of(frame));
    bar->setPen(QPen(colour, 2));
    if (!std::isnan(interval.low)) bar->addData({interval.low, interval.high}, {row, row});
    ++row;
  }
  x_of(frame)->rescale();
  x_of(frame)->scaleRange(1.15);
  x_of(frame)->setLabel(to_qt(measure.label));
  x_of(frame)->grid()->setVisible(true);
}

void ScorePlot::rebuild() {
  auto* layout = new FreeLayout(*this);
  setBackground(inks().ground);
  frames_.clear();
  if (!evaluation_) return;
  heading_ = layout->add_text(1.15, false, inks().text);
  const auto names = QSharedPointer<QCPAxisTickerText>::create();
  for (double row = 0; const MethodScores& method : evaluation_->methods)
    names->addTick(
        row++, fontMetrics().elidedText(to_qt(method.label), Qt::ElideMiddle, 12 * fontMetrics().height()));
  for (const Measure* measure : measures_) {
    QCPAxisRect* frame = frames_.emplace_back(layout->add_frame(QCPAxis::atLeft | QCPAxis::atBottom, inks()));
    y_of(frame)->setTicker(names);
    y_of(frame)->setTickLabels(frames_.size() == 1);
    y_of(frame)->setRange(-0.6, static_cast<double>(evaluation_->methods.size()) - 0.4);
    y_of(frame)->setRangeReversed(true);
    add_column(frame, *measure);
  }
  ScorePlot::arrange();
  if (!figure()) replot(rpQueuedReplot);
}

void ScorePlot::arrange() {
  if (frames_.empty()) return;
  const int line = fontMetrics().height();
  int names = 0;
  for (const MethodScores& method : evaluation_->methods)
    names = std::max(names, std::min(fontMetrics().horizontalAdvance(to_qt(method.label)), 12 * line));
  const QString title = figure() ? to_qt(figure()->title) : QString();
  const QRect all = viewport().adjusted(names + line, title.isEmpty() ? line / 2 : 2 * line, 0, -3 * line);
  heading_->setOuterRect({0, 0, viewport().width(), all.top()});
  set_fitted_text(*heading_, title);
  const int pitch = all.width() / static_cast<int>(frames_.size());
  for (int left = all.left(); QCPAxisRect* frame : frames_) {
    frame->setOuterRect({std::exchange(left, left + pitch), all.top(), pitch - line, all.height()});
    x_of(frame)->ticker()->setTickCount(std::max(pitch / (5 * line), 2));
  }
}

}  // namespace hiclens::ui
