#include "panes/compare/comparison_plot.hpp"

#include "common/qt_text.hpp"
#include "plot/colour_bar.hpp"
#include "plot/tickers.hpp"

namespace hiclens::ui {
namespace {

/// An image that fills its frame.
class ImagePlottable final : public PlainPlottable {
 public:
  ImagePlottable(const QCPAxisRect* frame, QImage image)
      : PlainPlottable(frame, {}), image_(std::move(image)) {}

 protected:
  void draw(QCPPainter* painter) override { draw_pixels(*painter, keyAxis()->axisRect()->rect(), image_); }

 private:
  QImage image_;
};

}  // namespace

ComparisonPlot::ComparisonPlot(QWidget* parent, std::optional<FigureSettings> figure)
    : FigurePlot(parent, std::move(figure)) {
  setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
  ComparisonPlot::rebuild();
}

void ComparisonPlot::show_comparison(std::shared_ptr<const Comparison> comparison) {
  comparison_ = std::move(comparison);
  rebuild();
}

void ComparisonPlot::show_range(const QCPRange& range) {
  if (!comparison_) return;
  range_ = range.bounded(0, static_cast<double>(comparison_->chromosome.length));
  for (const QCPAxisRect* frame : tracks_) {
    const QSignalBlocker quiet(x_of(frame));
    x_of(frame)->setRange(range_);
    std::optional<QCPRange> values;
    for (const QCPGraph* graph : frame->graphs()) {
      bool found = false;
      const QCPRange own = graph->getValueRange(found, QCP::sdBoth, range_);
      if (found) values = values.value_or(own).expanded(own);
    }
    if (values && values->size() > 0)
      y_of(frame)->setRange(values->center(), 1.1 * values->size(), Qt::AlignCenter);
  }
  x_of(tracks_[1])
      ->setLabel(
          QString("%1 (%2)").arg(to_qt(comparison_->chromosome.name), GenomeTicker::unit_for(range_).name));
  if (!figure()) replot(rpQueuedReplot);
}

void ComparisonPlot::add_intervals(QCPAxisRect* frame, const std::vector<Interval>& intervals, Bp resolution,
                                   std::size_t side) {
  const auto add_curve = [&](double Interval::* part, const QPen& pen) {
    QCPGraph* graph = addGraph(x_of(frame), y_of(frame));
    graph->setPen(pen);
    for (double bin = 0.5; const Interval& interval : intervals)
      graph->addData(bin++ * static_cast<double>(resolution), interval.*part);
    return graph;
  };
  QColor band = Inks::series(side);
  band.setAlpha(55);
  QCPGraph* low = add_curve(&Interval::low, Qt::NoPen);
  low->setBrush(band);
  low->setChannelFillGraph(add_curve(&Interval::high, Qt::NoPen));
  add_curve(&Interval::mean, Inks::series(side));
}

void ComparisonPlot::add_pile_ups(FreeLayout& layout) {
  const auto kb = static_cast<double>(comparison_->resolution) / 1e3;
  const double half = (PileUp::flank + 0.5) * kb;
  double strongest = 1.25;
  for (const ComparedGroup& group : comparison_->groups) {
    std::vector<double> logs;
    logs.reserve(group.pile_up.enrichment.size());
    for (const float value : group.pile_up.enrichment)
      logs.push_back(value > 0 ? std::abs(std::log(value)) : missing);
    strongest = std::fmax(strongest, std::exp(quantile(logs, 0.995)));
  }
  const ColourScale scale{PanelContent::Units::ratio, {1 / strongest, strongest}};
  for (const QCPAxis::AxisTypes ticked :
       {QCPAxis::atLeft | QCPAxis::atBottom, QCPAxis::AxisTypes(QCPAxis::atBottom),
        QCPAxis::AxisTypes(QCPAxis::atRight), QCPAxis::atLeft | QCPAxis::atBottom}) {
    QCPAxisRect* frame = piles_.emplace_back(layout.add_frame(ticked, inks()));
    frame->setRangeDrag({});
    frame->setRangeZoom({});
    for (QCPAxis* axis : {x_of(frame), y_of(frame)}) {
      axis->setRange(-half, half);
      axis->ticker()->setTickCount(3);
    }
    if (ticked.testFlag(QCPAxis::atBottom)) x_of(frame)->setLabel("Offset (kb)");
  }
  show_colour_bar(*piles_[2], scale, "log₂ obs. / exp.");
  y_of(piles_[0])->setRangeReversed(true);
  y_of(piles_[0])->setLabel("Offset (kb)");
  y_of(piles_[3])->setLabel("Insulation");
  for (std::size_t side = 0; side < 2; ++side) {
    const PiledSites& pile = comparison_->groups.at(side).pile_up;
    new ImagePlottable(piles_[side], scale.paint(pile.picture()));
    pile_titles_.at(side) = layout.add_text(1, true, Inks::series(side));
    QCPGraph* graph = addGraph(x_of(piles_[3]), y_of(piles_[3]));
    graph->setPen(QPen(Inks::series(side), 1.5));
    for (int offset = -PileUp::flank; const double score : pile.insulation)
      graph->addData(offset++ * kb, score);
  }
  y_of(piles_[3])->rescale();
  y_of(piles_[3])->scaleRange(1.1);
}

void ComparisonPlot::rebuild() {
  auto* layout = new FreeLayout(*this);
  setBackground(inks().ground);
  piles_.clear();
  if (!figure()) replot(rpQueuedReplot);
  if (!comparison_) return;
  heading_ = layout->add_text(1.15, false, inks().text);
  for (QCPAxisRect*& frame : tracks_) {
    frame = layout->add_frame(QCPAxis::atLeft | QCPAxis::atBottom, inks());
    frame->setRangeDrag(Qt::Horizontal);
    frame->setRangeZoom(Qt::Horizontal);
    x_of(frame)->setTicker(QSharedPointer<GenomeTicker>::create());
    y_of(frame)->grid()->setVisible(true);
    y_of(frame)->ticker()->setTickCount(3);
    connect(x_of(frame), qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this,
            &ComparisonPlot::show_range);
  }
  x_of(tracks_[0])->setTickLabels(false);
  y_of(tracks_[0])->setLabel("Insulation");
  y_of(tracks_[1])->setLabel("A/B score");
  for (std::size_t side = 0; side < 2; ++side) {
    const ComparedGroup& group = comparison_->groups.at(side);
    legend_.at(side) = layout->add_text(1, true, Inks::series(side));
    add_intervals(tracks_[0], group.insulation, comparison_->resolution, side);
    add_intervals(tracks_[1], group.compartments, comparison_->compartment_resolution, side);
  }
  if (comparison_->groups[0].pile_up.places > 0) add_pile_ups(*layout);
  ComparisonPlot::arrange();
  show_range(range_);
}

void ComparisonPlot::arrange() {
  if (!comparison_) return;
  const int line = fontMetrics().height();
  const QString title = figure() ? to_qt(figure()->title) : QString();
  const QRect all = viewport().adjusted(5 * line, line / 2, -line, -3 * line);
  heading_->setOuterRect({all.left(), all.top(), all.width(), title.isEmpty() ? 0 : 2 * line});
  set_fitted_text(*heading_, title);
  const int top = all.top() + heading_->outerRect().height() + (3 * line / 2);
  const int pile = piles_.empty() ? 0 : std::min((all.width() - (12 * line)) / 3, (all.bottom() - top) / 3);
  const int height = (all.bottom() - top - (piles_.empty() ? 0 : pile + (5 * line)) - (line / 2)) / 2;
  for (std::size_t side = 0; side < 2; ++side) {
    const int index = static_cast<int>(side);
    const ComparedGroup& group = comparison_->groups.at(side);
    legend_.at(side)->setOuterRect(
        {all.left() + (index * all.width() / 2), top - (3 * line / 2), all.width() / 2, 3 * line / 2});
    set_fitted_text(*legend_.at(side), to_qt(group.name + " (" + counted(group.cells.size(), "cell") + ")"));
    tracks_.at(side)->setOuterRect({all.left(), top + (index * (height + (line / 2))), all.width(), height});
    if (piles_.empty()) continue;
    const QRect square(all.left() + (index * (pile + line)), all.bottom() - pile, pile, pile);
    piles_[side]->setOuterRect(square);
    pile_titles_.at(side)->setOuterRect({square.left(), square.top() - (3 * line / 2), pile, 3 * line / 2});
    set_fitted_text(*pile_titles_.at(side), to_qt(group.name));
    piles_[2]->setOuterRect({square.right() + (line * 2 / 3), square.top(), line * 3 / 4, pile});
    piles_[3]->setOuterRect(
        QRect(QPoint(square.right() + (11 * line), square.top()), QPoint(all.right(), square.bottom())));
  }
}

}  // namespace hiclens::ui
