#include "plot/colour_bar.hpp"

#include "plot/tickers.hpp"

namespace hiclens::ui {

void show_colour_bar(QCPAxisRect& frame, const ColourScale& scale, const QString& label) {
  QImage colours(1, 256, QImage::Format_RGB32);
  for (int row = 0; row < colours.height(); ++row)
    colours.setPixel(0, row, scale.colour_at(1 - (row / 255.0)));
  frame.setBackground(QPixmap::fromImage(colours), true, Qt::IgnoreAspectRatio);

  QCPAxis& values = *frame.axis(QCPAxis::atRight);
  const bool ratio = scale.units == PanelContent::Units::ratio;
  const bool logarithmic = scale.logarithmic && !ratio;
  values.setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  values.setRange(ratio ? std::log2(scale.range.low) : scale.range.low,
                  ratio ? std::log2(scale.range.high) : scale.range.high);
  values.setTicker(logarithmic ? QSharedPointer<CountTicker>::create()
                               : QSharedPointer<QCPAxisTicker>::create());
  values.ticker()->setTickCount(frame.height() > 14 * QFontMetrics(values.tickLabelFont()).height() ? 5 : 3);
  values.setLabel(label);
}

}  // namespace hiclens::ui
