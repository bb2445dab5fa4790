#include "panes/cells/decay_plot.hpp"

#include "common/qt_text.hpp"
#include "plot/frames.hpp"

namespace hiclens::ui {
namespace {

constexpr std::size_t most_curves = 80;

}  // namespace

DecayPlot::DecayPlot(QWidget* parent) : QCustomPlot(parent) {
  setMinimumSize(260, 200);
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  for (Bp size = 10'000; size <= 100'000'000; size *= 10)
    ticker->addTick(static_cast<double>(size), to_qt(format_bp(size)));
  xAxis->setTicker(ticker);
  xAxis->setScaleType(QCPAxis::stLogarithmic);
  xAxis->setTickLabelRotation(45);
  xAxis->setLabel("Distance");
  yAxis->setLabel("Share of all contacts (%)");
  setToolTip(
      "Shares of all contacts, as in the table. Trans contacts, and those within 1 kb or one stored bin, are "
      "not drawn.");
  ink();
  setAutoAddPlottableToLegend(false);
  legend->setVisible(true);
  legend->setBorderPen(Qt::NoPen);
  legend->setBrush(Qt::NoBrush);
}

void DecayPlot::ink() {
  const Inks inks = Inks::of(palette());
  setBackground(inks.ground);
  legend->setTextColor(inks.text);
  for (QCPAxis* axis : {xAxis, yAxis}) ink_axis(*axis, inks);
  replot(rpQueuedReplot);
}

void DecayPlot::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) ink();
}

QCPGraph* DecayPlot::add_curve(const ContactSummary& cell, const QPen& pen) {
  QCPGraph* curve = addGraph();
  curve->setPen(pen);

  for (int step = 0; step < ContactSummary::decay_steps; ++step) {
    // Stored bins fall into some of the first steps only; the steps between them are not zero.
    if (cell.by_distance.at(step) == 0) continue;
    curve->addData(std::sqrt(ContactSummary::decay_edge(step) * ContactSummary::decay_edge(step + 1)),
                   100 * cell.share(cell.by_distance.at(step)));
  }
  return curve;
}

void DecayPlot::add_curves(const Cells& cells, const QPen& pen, const QString& name) {
  for (std::size_t at = 0; at < cells.size(); at += (cells.size() / most_curves) + 1) {
    QCPGraph* curve = add_curve(*cells[at], pen);
    curve->setName(name);
    if (at == 0) curve->addToLegend();
  }
}

void DecayPlot::show_cells(const Cells& listed, const Cells& selected) {
  clearGraphs();
  add_curves(listed, QColor(120, 130, 145, listed.size() > 10 ? 70 : 200),
             listed.size() < most_curves ? "Cells" : "A sample of the cells");
  ContactSummary all;
  for (const ContactSummary* cell : listed) all.add(*cell);
  if (listed.size() > 1) add_curves({&all}, QPen(Inks::series(0), 2), "All together");
  add_curves(selected, QPen(Inks::series(1), selected.size() > 5 ? 1 : 2), "Selected");
  rescaleAxes();
  xAxis->setRangeLower(std::pow(10, std::floor(std::log10(xAxis->range().lower))));
  yAxis->setRange(0, 1.25 * yAxis->range().upper);
  replot(rpQueuedReplot);
}

}  // namespace hiclens::ui
