#include "plot/legend.hpp"

#include <QPicture>

#include <algorithm>
#include <utility>

namespace hiclens::ui {
namespace {

constexpr std::size_t most_swatches = 30;

}  // namespace

int Legend::draw(QPainter& painter, const QRect& area) const {
  const QFontMetrics metrics(painter.font());
  const int line = metrics.height();
  int top = area.top();
  if (!title.isEmpty()) {
    painter.drawText(QRect(area.left(), std::exchange(top, top + line), area.width(), line), Qt::AlignCenter,
                     metrics.elidedText(title, Qt::ElideMiddle, area.width()));
  }
  if (!ramp.empty()) {
    const int width = std::clamp(
        area.width() - (2 * std::max(metrics.horizontalAdvance(low), metrics.horizontalAdvance(high))) - line,
        2 * line, 10 * line);
    const QRect bar(area.center().x() - (width / 2), top + (line / 5), width, 2 * line / 3);
    QLinearGradient shades(bar.topLeft(), bar.topRight());
    for (double at = 0; const QColor& colour : ramp)
      shades.setColorAt(at++ / static_cast<double>(ramp.size() - 1), colour);
    painter.fillRect(bar, shades);
    painter.drawText(QRect(area.left(), top, bar.left() - area.left() - (line / 3), line), Qt::AlignRight,
                     low);
    painter.drawText(QRect(bar.right() + (line / 3), top, area.width(), line), Qt::AlignLeft, high);
    top += line;
  }
  const auto text_of = [&](std::size_t at) {
    return at < most_swatches
               ? metrics.elidedText(swatches[at].first, Qt::ElideMiddle, area.width() - (2 * line))
               : QString("…");
  };
  const auto width_of = [&](std::size_t at) {
    return metrics.horizontalAdvance(text_of(at)) + (3 * line / 2);
  };
  const std::size_t count = std::min(swatches.size(), most_swatches + 1);
  for (std::size_t first = 0, end = 0; first < count; first = end, top += line) {
    int width = 0;
    while (end < count && (end == first || width + width_of(end) <= area.width())) width += width_of(end++);
    for (int left = area.center().x() - (width / 2); first < end; left += width_of(first++)) {
      painter.fillRect(left + (line / 5), top + (line / 5), 2 * line / 3, 2 * line / 3,
                       swatches[first].second);
      painter.drawText(QRect(left + line, top, width_of(first), line), Qt::AlignLeft, text_of(first));
    }
  }
  return top - area.top();
}

int Legend::height(const QFont& font, int width) const {
  QPicture nowhere;
  QPainter painter(&nowhere);
  painter.setFont(font);
  return draw(painter, {0, 0, width, 0});
}

}  // namespace hiclens::ui
