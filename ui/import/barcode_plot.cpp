#include "import/barcode_plot.hpp"

#include "base/text.hpp"
#include "common/qt_text.hpp"
#include "common/theme.hpp"
#include "plot/frames.hpp"

namespace hiclens::ui {

BarcodePlot::BarcodePlot(QWidget* parent)
    : QCustomPlot(parent), others_(addGraph()), cells_(addGraph()), cut_(new QCPItemStraightLine(this)) {
  setObjectName("barcodePlot");
  setToolTip("Cells form the plateau on the left. Click at the height where they end.");
  setFixedHeight(10 * fontMetrics().height());
  const Inks inks = Inks::of(palette());
  setBackground(inks.ground);
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  for (std::int64_t tick = 1; tick <= 1'000'000'000; tick *= 10)
    ticker->addTick(static_cast<double>(tick), to_qt(format_count(tick)));
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setScaleType(QCPAxis::stLogarithmic);
    axis->setTicker(ticker);
    ink_axis(*axis, inks);
  }
  xAxis->setLabel("Barcodes, by rank");
  yAxis->setLabel("Contacts");
  cells_->setPen(QPen(inks.curve, 2.5));
  others_->setPen(QPen(inks.note, 1.5));
  cut_->setPen(QPen(inks.boundary, 1, Qt::DashLine));
  connect(this, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
    if (axisRect()->rect().contains(event->pos()))
      emit cut_clicked(yAxis->pixelToCoord(event->position().y()));
  });
}

void BarcodePlot::show_barcodes(const std::vector<double>& ranked, double cut) {
  cells_->data()->clear();
  others_->data()->clear();
  // The axis is logarithmic, so one point for each percent of rank is enough.
  for (std::size_t rank = 1; rank <= ranked.size() && ranked[rank - 1] > 0; rank += (rank / 100) + 1) {
    const double contacts = ranked[rank - 1];
    others_->addData(static_cast<double>(rank), contacts);
    if (contacts >= cut) cells_->addData(static_cast<double>(rank), contacts);
  }
  cut_->setVisible(cut > 0);
  cut_->point1->setCoords(1, std::max(cut, 1.0));
  cut_->point2->setCoords(10, std::max(cut, 1.0));
  xAxis->setRange(0.9, 1.1 * static_cast<double>(ranked.size()));
  yAxis->setRange(0.7, 2 * std::max(ranked.front(), 1.0));
  replot();
}

}  // namespace hiclens::ui
