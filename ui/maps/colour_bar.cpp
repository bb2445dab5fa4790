#include "maps/colour_bar.hpp"

#include "maps/frames.hpp"
#include "maps/tickers.hpp"

namespace hiclens::ui {

ColourBar::ColourBar(QCustomPlot* plot) : QCPAxisRect(plot) {
  make_plain_frame(*this, QCPAxis::atRight);
  QImage colours(1, 256, QImage::Format_RGB32);
  for (int row = 0; row < colours.height(); ++row)
    colours.setPixel(0, row, ColourScale::colour_at(1 - (row / 255.0)));
  setBackground(QPixmap::fromImage(colours), true, Qt::IgnoreAspectRatio);
  axis(QCPAxis::atRight)->setLabel("Contacts per pixel, seen or expected");
  axis(QCPAxis::atRight)->setNumberFormat("g");
}

void ColourBar::show_scale(const ColourScale& scale) {
  QCPAxis& values = *axis(QCPAxis::atRight);
  values.setScaleType(scale.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  values.setRange(scale.range.low, scale.range.high);
  values.setTicker(scale.logarithmic ? QSharedPointer<CountTicker>::create()
                                     : QSharedPointer<QCPAxisTicker>::create());
}

}  // namespace hiclens::ui
