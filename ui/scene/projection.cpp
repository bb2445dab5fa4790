#include "scene/projection.hpp"

#include <QQuaternion>

#include <algorithm>

namespace hiclens::ui {
namespace {

QVector3D vector_of(const std::array<double, 3>& parts) {
  return {static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2])};
}
std::array<double, 3> parts_of(QVector3D vector) { return {vector.x(), vector.y(), vector.z()}; }

}  // namespace

Projection::Projection(const Camera& camera, QSizeF size)
    : focus_(vector_of(camera.focus)),
      towards_(vector_of(camera.towards_viewer).normalized()),
      right_(QVector3D::normal(vector_of(camera.up), towards_)),
      size_(size),
      half_size_(std::clamp(camera.half_size, 0.01, 4.0)),
      scale_(std::max(std::min(size.width(), size.height()), 1.0) / 2 / half_size_) {
  if (!qFuzzyCompare(right_.length(), 1) || !(focus_.length() < 10)) {
    focus_ = {};
    towards_ = {0, 0, 1};
    right_ = {1, 0, 0};
  }
  up_ = QVector3D::normal(towards_, right_);
}

QVector3D Projection::operator()(Point point) const {
  const QVector3D place(point.x, point.y, point.z);
  const QVector3D flat(QVector3D::dotProduct(place - focus_, right_),
                       -QVector3D::dotProduct(place - focus_, up_), QVector3D::dotProduct(place, towards_));
  return (flat * static_cast<float>(scale_)) + QVector3D(QPointF(size_.width(), size_.height()) / 2);
}

Camera Projection::camera() const {
  return {parts_of(focus_), parts_of(towards_), parts_of(up_), half_size_};
}

Camera Projection::turned(QPointF by) const {
  const QVector3D degrees(by * -200 / std::min(size_.width(), size_.height()));
  const QQuaternion turn =
      QQuaternion::fromAxisAndAngle(up_, degrees.x()) * QQuaternion::fromAxisAndAngle(right_, degrees.y());
  return {parts_of(focus_), parts_of(turn * towards_), parts_of(turn * up_), half_size_};
}

Camera Projection::moved(QPointF by) const {
  const QVector3D step(by / scale_);
  return {parts_of(focus_ - (right_ * step.x()) + (up_ * step.y())), parts_of(towards_), parts_of(up_),
          half_size_};
}

}  // namespace hiclens::ui
