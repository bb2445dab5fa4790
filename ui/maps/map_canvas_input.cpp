// The canvas's mouse and keys.

#include "common/qt_text.hpp"
#include "maps/map_canvas.hpp"

namespace hiclens::ui {

std::optional<MapCanvas::Pointer> MapCanvas::pointer_at(const QPointF& position) const {
  if (!workspace_.view.subject()) return std::nullopt;
  const ProjectView& view = workspace_.view.settings();
  for (const auto& panel : panels_) {
    const bool on_track = QRectF(panel->track().rect()).contains(position);
    if (!on_track && !QRectF(panel->map().rect()).contains(position)) continue;
    const auto inside = [&](QCPAxis::AxisType side, double pixel) {
      const QCPAxis* axis = panel->map().axis(side);
      return std::clamp(axis->pixelToCoord(pixel), axis->range().lower, axis->range().upper - 0.5);
    };
    const double x = inside(QCPAxis::atBottom, position.x());
    const double y =
        on_track ? x + static_cast<double>(view.top - view.left) : inside(QCPAxis::atLeft, position.y());
    return Pointer{panel.get(), on_track, x, y};
  }
  return std::nullopt;
}

void MapCanvas::show_pointer(const std::optional<QPointF>& position) {
  mouse_ = position;
  const auto pointer = position ? pointer_at(*position) : std::nullopt;
  for (std::size_t index = 0; index < crosshair_.size(); ++index) {
    QCPItemStraightLine& line = *crosshair_[index];
    const bool across = index % 3 == 1;
    line.setVisible(pointer && !drag_ && !(across && pointer->on_track));
    if (!pointer) continue;
    const QCPRange along = (across ? line.point1->keyAxis() : line.point1->valueAxis())->range();
    line.point1->setCoords(across ? along.lower : pointer->x, across ? pointer->y : along.lower);
    line.point2->setCoords(across ? along.upper : pointer->x, across ? pointer->y : along.upper);
  }
  if (!drag_) layer("overlay")->replot();
  const Boundary* boundary =
      pointer && pointer->on_track ? pointer->panel->insulation().boundary_near(position->x()) : nullptr;
  setToolTip(boundary != nullptr ? plain_tooltip(describe_boundary(workspace_.view, *boundary)) : QString());
  if (!pointer) {
    emit readout({});
  } else if (pointer->on_track) {
    emit readout(describe_insulation(workspace_.view, panels_, pointer->x));
  } else {
    emit readout(describe_pixel(workspace_.view, panels_, pointer->x, pointer->y));
  }
}

void MapCanvas::mousePressEvent(QMouseEvent* event) {
  const auto pointer = pointer_at(event->position());
  if (!pointer || event->button() != Qt::LeftButton) return;
  const ProjectView& view = workspace_.view.settings();
  drag_ = {event->position(), view.left, view.top, pointer->on_track};
  setCursor(Qt::ClosedHandCursor);
}

void MapCanvas::mouseMoveEvent(QMouseEvent* event) {
  if (drag_) {
    workspace_.view.change([&, drag = *drag_](ProjectView& view) {
      const QPointF moved =
          (event->position() - drag.from) * static_cast<double>(view.span) / panels_.front()->map().width();
      view.left = drag.left - std::llround(moved.x());
      view.top = drag.top - std::llround(drag.on_track ? moved.x() : moved.y());
    });
  }
  show_pointer(event->position());
}

void MapCanvas::mouseReleaseEvent(QMouseEvent* /*event*/) {
  drag_.reset();
  unsetCursor();
}

void MapCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (const auto pointer = pointer_at(event->position())) workspace_.view.zoom(0.5, pointer->x, pointer->y);
}

void MapCanvas::wheelEvent(QWheelEvent* event) {
  const auto pointer = pointer_at(event->position());
  if (pointer && !drag_)
    workspace_.view.zoom(std::pow(0.8, event->angleDelta().y() / 120.0), pointer->x, pointer->y);
}

void MapCanvas::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (key == Qt::Key_Up || key == Qt::Key_Down) {
    emit step_requested(key == Qt::Key_Up ? -1 : 1);
  } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
    workspace_.view.change([key](ProjectView& view) {
      const Bp step = (key == Qt::Key_Left ? -view.span : view.span) / 4;
      view.left += step;
      view.top += step;
    });
  } else {
    QCustomPlot::keyPressEvent(event);
  }
}

void MapCanvas::leaveEvent(QEvent* /*event*/) { show_pointer(std::nullopt); }

}  // namespace hiclens::ui
