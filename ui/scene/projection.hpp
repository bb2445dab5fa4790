#pragma once

#include <QPointF>
#include <QSizeF>
#include <QVector3D>

#include "study/project/project_view.hpp"

namespace hiclens::ui {

/// A camera on a picture of a given size.
class Projection {
 public:
  Projection(const Camera& camera, QSizeF size);

  /// The picture's x and y, and the height towards the viewer above the structure's centre, all in pixels.
  [[nodiscard]] QVector3D operator()(Point point) const;
  /// Pixels to a unit of the structure.
  [[nodiscard]] double scale() const { return scale_; }
  /// What is higher than this is cut off.
  [[nodiscard]] double ceiling(double clipped) const {
    return clipped > 0 ? scale_ * (1 - (2 * clipped)) : 2 * scale_;
  }

  // The camera after the mouse has moved by that many pixels.
  [[nodiscard]] Camera turned(QPointF by) const;
  [[nodiscard]] Camera moved(QPointF by) const;

  /// The camera with its directions at right angles and of length 1, whatever a file said.
  [[nodiscard]] Camera camera() const;

 private:
  QVector3D focus_;
  QVector3D towards_;
  QVector3D right_;
  QVector3D up_;
  QSizeF size_;
  double half_size_;
  double scale_;
};

}  // namespace hiclens::ui
