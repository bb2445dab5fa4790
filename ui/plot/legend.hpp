#pragma once

#include <QPainter>

#include <vector>

namespace hiclens::ui {

/// What colours mean: named colours, or a ramp between two ends.
struct Legend {
  QString title;
  std::vector<std::pair<QString, QColor>> swatches;
  std::vector<QColor> ramp;
  QString low;
  QString high;

  /// In the painter's font and pen, centred in `area`. Returns the height that it takes.
  int draw(QPainter& painter, const QRect& area) const;
  [[nodiscard]] int height(const QFont& font, int width) const;
};

}  // namespace hiclens::ui
