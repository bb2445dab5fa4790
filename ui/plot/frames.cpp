#include "plot/frames.hpp"

namespace hiclens::ui {

FreeLayout::FreeLayout(QCustomPlot& plot) {
  plot.clearPlottables();
  plot.clearItems();
  plot.plotLayout()->clear();
  plot.plotLayout()->addElement(this);
}

QCPAxisRect* FreeLayout::add_frame(QCPAxis::AxisTypes ticked, const Inks& inks) {
  auto* rect = new QCPAxisRect(mParentPlot);
  addElement(rect);
  rect->setAutoMargins(QCP::msNone);
  rect->setMargins({});
  rect->setLayer("background");
  for (QCPAxis* axis : rect->axes()) {
    axis->setVisible(true);
    axis->setLayer("axes");
    // On screen this line would otherwise cover the first column of pixels.
    if (axis->axisType() == QCPAxis::atLeft) axis->setOffset(1);
    axis->setTicks(ticked.testFlag(axis->axisType()));
    axis->setTickLabels(axis->ticks());
    axis->setTickLabelFont(scaled_font(mParentPlot->font(), 1));
    axis->setLabelFont(scaled_font(mParentPlot->font(), 1));
    axis->setNumberFormat("g");
    axis->grid()->setLayer("grid");
    ink_axis(*axis, inks);
  }
  return rect;
}

QCPTextElement* FreeLayout::add_text(double scale, bool bold, const QColor& colour) {
  auto* text = new QCPTextElement(mParentPlot);
  addElement(text);
  QFont font = scaled_font(mParentPlot->font(), scale);
  font.setBold(bold);
  text->setFont(font);
  text->setTextColor(colour);
  text->setTextFlags(Qt::AlignCenter);
  text->setAutoMargins(QCP::msNone);
  text->setMargins({});
  return text;
}

QFont scaled_font(QFont font, double scale) {
  font.setPixelSize(std::max(qRound(scale * QFontInfo(font).pixelSize()), 1));
  return font;
}

void set_fitted_text(QCPTextElement& element, const QString& text) {
  const QFontMetrics metrics(element.font());
  const int width = element.outerRect().width();
  QStringList lines{text.simplified()};
  if (metrics.horizontalAdvance(lines[0]) > width && element.outerRect().height() >= 2 * metrics.height()) {
    const QString whole = lines[0];
    const qsizetype middle = whole.size() / 2;
    const qsizetype before = whole.lastIndexOf(' ', middle);
    const qsizetype after = whole.indexOf(' ', middle);
    const qsizetype space = after < 0 || (before >= 0 && middle - before < after - middle) ? before : after;
    if (space > 0) lines = {whole.left(space), whole.mid(space + 1)};
  }
  for (QString& line : lines) line = metrics.elidedText(line, Qt::ElideMiddle, width);
  element.setText(lines.join('\n'));
}

void ink_axis(QCPAxis& axis, const Inks& inks) {
  axis.setSubTicks(false);
  axis.setTickLength(0, 4);
  axis.setTickLabelPadding(3);
  axis.setLabelPadding(3);
  axis.setBasePen(inks.frame);
  axis.setTickPen(inks.frame);
  axis.setTickLabelColor(inks.text);
  axis.setLabelColor(inks.text);
  axis.grid()->setPen(Qt::NoPen);
  axis.grid()->setZeroLinePen(inks.faint);
  axis.grid()->setVisible(false);
}

void draw_pixels(QCPPainter& painter, const QRectF& area, const QImage& image) {
  painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
  // Viewers of PDF and SVG smooth what they enlarge, so they get an image that is large already.
  const int factor = painter.modes().testFlag(QCPPainter::pmVectorized)
                         ? 2400 / std::max({image.width(), image.height(), 1})
                         : 1;
  painter.drawImage(area, factor > 1 ? image.scaled(image.size() * factor) : image);
}

void PlainPlottable::draw_note(QCPPainter* painter, const QString& text, Qt::Alignment alignment) const {
  if (text.isEmpty()) return;
  painter->setFont(small_font());
  const int flags = alignment.toInt() | Qt::TextWordWrap;
  const QRect area = clipRect().adjusted(5, 2, -5, -2);
  QColor backing = inks_.ground;
  backing.setAlpha(190);
  painter->fillRect(painter->boundingRect(area, flags, text).intersected(area), backing);
  painter->setPen(inks_.note);
  painter->drawText(area, flags, text);
}

}  // namespace hiclens::ui
