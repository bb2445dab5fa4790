#include "maps/chromosome_ruler.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "common/qt_text.hpp"
#include "common/theme.hpp"
#include "model/view_state.hpp"

namespace hiclens::ui {

ChromosomeRuler::ChromosomeRuler(ViewState& view, QWidget* parent) : QWidget(parent), view_(view) {
  setObjectName("ruler");
  setFixedHeight(fontMetrics().height() + 12);
  setCursor(Qt::PointingHandCursor);
  setToolTip("Click or drag to move along the chromosome.");
  connect(&view, &ViewState::changed, this, qOverload<>(&QWidget::update));
}

QRectF ChromosomeRuler::bar() const { return QRectF(rect()).adjusted(12.5, 5.5, -12.5, -3.5); }

double ChromosomeRuler::length() const {
  return view_.locus().whole_genome ? view_.extent().span
                                    : static_cast<double>(view_.genome()[view_.columns().chromosome].length);
}

double ChromosomeRuler::position_at(const QMouseEvent& event) const {
  return std::clamp((event.position().x() - bar().left()) / bar().width(), 0.0, 1.0) * length();
}

void ChromosomeRuler::paintEvent(QPaintEvent* /*event*/) {
  const Inks inks = Inks::of(palette());
  QPainter painter(this);
  painter.fillRect(rect(), inks.ground);
  if (!view_.subject()) return;
  painter.setRenderHint(QPainter::Antialiasing);
  QFont small = font();
  small.setPointSizeF(0.85 * QFontInfo(small).pointSizeF());
  painter.setFont(small);
  const auto part = [&](Bp start, Bp end) {
    const double scale = bar().width() / length();
    return QRectF(bar().left() + (static_cast<double>(start) * scale), bar().top(),
                  static_cast<double>(end - start) * scale, bar().height());
  };
  const auto draw_chromosome = [&](const QRectF& area, const QString& name, Qt::Alignment alignment) {
    painter.setPen(inks.faint);
    painter.setBrush(palette().color(QPalette::AlternateBase));
    painter.drawRoundedRect(area, 5, 5);
    painter.setPen(inks.note);
    if (painter.fontMetrics().horizontalAdvance(name) < area.width())
      painter.drawText(area, alignment.toInt(), name);
  };
  if (view_.locus().whole_genome) {
    const Bins bins(view_.subject()->info.genome, view_.resolution());
    for (int index = 0; index < std::min(bins.genome().size(), 500); ++index) {
      draw_chromosome(part(bins.of(index).begin * bins.resolution(), bins.of(index).end * bins.resolution()),
                      to_qt(bins.genome()[index].name).remove("chr"), Qt::AlignCenter);
    }
    return;
  }
  const Region seen = view_.columns();
  draw_chromosome(bar(), "  " + to_qt(view_.locus().chromosome), Qt::AlignVCenter);
  painter.drawText(bar(), Qt::AlignVCenter | Qt::AlignRight,
                   QString::number(length() / 1e6, 'g', 3) + " Mb  ");
  QColor mark = palette().color(QPalette::Highlight);
  painter.setPen(mark);
  mark.setAlpha(70);
  painter.setBrush(mark);
  painter.drawRect(part(seen.start, seen.end).adjusted(-0.5, -2, 0.5, 2));
}

void ChromosomeRuler::mousePressEvent(QMouseEvent* event) {
  if (!view_.subject()) return;
  dragging_ = !view_.locus().whole_genome;
  if (!dragging_) view_.go_to(view_.genome().whole(view_.place_at(position_at(*event), false).first));
  mouseMoveEvent(event);
}

void ChromosomeRuler::mouseMoveEvent(QMouseEvent* event) {
  if (!dragging_ || !view_.subject()) return;
  Locus locus = view_.locus();
  locus.left = std::llround(position_at(*event)) - (locus.span / 2);
  if (view_.is_cis()) locus.top = locus.left;
  view_.move_to(locus, ViewState::Step::gesture);
}

}  // namespace hiclens::ui
