#include "maps/canvas_input.hpp"

#include "common/qt_text.hpp"
#include "maps/readout.hpp"

namespace hiclens::ui {
namespace {

std::vector<Place> places_at(const ViewState& view, QPointF point, bool both_axes) {
  std::vector places{view.place_at(point.x(), false)};
  if (both_axes) places.push_back(view.place_at(point.y(), true));
  std::vector<Place> named;
  named.reserve(places.size());
  for (const auto& [chromosome, position] : places)
    named.emplace_back(view.genome()[chromosome].name, position);
  return named;
}

}  // namespace

CanvasInput::CanvasInput(MapCanvas& canvas, ViewState& view)
    : QObject(&canvas), canvas_(canvas), view_(view), box_(new QRubberBand(QRubberBand::Rectangle, &canvas)) {
  canvas.setFocusPolicy(Qt::StrongFocus);
  canvas.installEventFilter(this);
  connect(&canvas, &MapCanvas::rebuilt, this, &CanvasInput::add_crosshair);
  connect(&canvas, &MapCanvas::refreshed, this, [this] {
    if (mouse_) show_pointer(mouse_);
  });
  add_crosshair();
}

void CanvasInput::add_crosshair() {
  drag_.reset();
  box_->hide();
  crosshair_.clear();
  for (const auto& panel : canvas_.panels()) {
    std::vector<QCPAxisRect*> frames{&panel->map(), &panel->map()};
    for (const MapPanel::Row& row : panel->rows()) frames.push_back(row.frame);
    for (QCPAxisRect* frame : frames) {
      auto* line = crosshair_.emplace_back(new QCPItemStraightLine(&canvas_));
      line->setLayer("overlay");
      line->setClipAxisRect(frame);
      line->setPen(QColor(70, 120, 200, 150));
      line->setAntialiased(false);
      line->setVisible(false);
      for (QCPItemPosition* point : line->positions()) point->setType(QCPItemPosition::ptAbsolute);
    }
  }
}

QPointF CanvasInput::map_point(const Pointer& start, const QPointF& position) const {
  const QCPAxisRect& map = start.panel->map();
  if (!start.row) return map_to_pixels(map, view_.is_triangle()).inverted().map(position);
  const double x = x_of(&map)->pixelToCoord(position.x());
  return {x, x + view_.extent().top - view_.extent().left};
}

std::optional<CanvasInput::Pointer> CanvasInput::pointer_at(const QPointF& position) const {
  if (!view_.subject()) return std::nullopt;
  const QPoint pixel(qFloor(position.x()), qFloor(position.y()));
  for (const auto& panel : canvas_.panels()) {
    Pointer pointer{panel.get()};
    for (std::size_t row = 0; row < panel->rows().size(); ++row) {
      if (panel->rows()[row].frame->rect().contains(pixel)) pointer.row = row;
    }
    if (!pointer.row && !panel->map().rect().contains(pixel)) continue;
    pointer.at = map_point(pointer, QPointF(pixel) + QPointF(0.5, 0.5));
    return pointer;
  }
  return std::nullopt;
}

void CanvasInput::show_pointer(const std::optional<QPointF>& position) {
  mouse_ = position;
  const auto pointer = position ? pointer_at(*position) : std::nullopt;
  const QPointF at = pointer ? pointer->at : QPointF();
  auto line = crosshair_.begin();
  const auto draw = [&](const QLineF& along, bool wanted) {
    (*line)->setVisible(pointer && !drag_ && wanted);
    (*line)->point1->setCoords(along.p1());
    (*line++)->point2->setCoords(along.p2());
  };
  const bool triangle = view_.subject() && view_.is_triangle();
  const double step = static_cast<double>(view_.locus().span);
  for (const auto& panel : canvas_.panels()) {
    const QTransform to_pixels = map_to_pixels(panel->map(), triangle);
    draw(to_pixels.map(QLineF(at, at + QPointF(0, step))), true);
    draw(to_pixels.map(QLineF(at, at + QPointF(step, 0))), triangle || (pointer && !pointer->row));
    const double x = to_pixels.map(at).x();
    for (std::size_t row = 0; row < panel->rows().size(); ++row)
      draw({x, 0, x, 1}, !triangle || (pointer && pointer->row));
  }
  if (!drag_) canvas_.layer("overlay")->replot();

  const bool on_track = pointer && pointer->row && *pointer->row < pointer->panel->tracks().size();
  const Boundary* boundary =
      on_track ? pointer->panel->tracks()[*pointer->row]->boundary_near(position->x()) : nullptr;
  canvas_.setToolTip(boundary != nullptr ? plain_tooltip(describe_boundary(view_, *boundary)) : QString());
  const bool on_map = pointer && at.x() >= 0 && at.y() >= 0;
  emit view_.hovered(on_map && !drag_ ? places_at(view_, at, !pointer->row) : std::vector<Place>());
  if (!on_map) {
    emit readout({});
  } else {
    emit readout(pointer->row ? describe_row(view_, canvas_.panels(), *pointer->row, at.x())
                              : describe_pixel(view_, canvas_.panels(), at.x(), at.y()));
  }
}

void CanvasInput::press(const QMouseEvent& event) {
  if (event.button() == Qt::BackButton) view_.go_back();
  if (event.button() == Qt::ForwardButton) view_.go_forward();
  const auto pointer = pointer_at(event.position());
  if (!pointer || view_.locus().whole_genome ||
      (event.button() != Qt::LeftButton && event.button() != Qt::RightButton))
    return;
  drag_ = {*pointer, event.position(), view_.locus(),
           event.button() == Qt::RightButton || event.modifiers().testFlag(Qt::ShiftModifier)};
  canvas_.setCursor(drag_->is_box ? Qt::CrossCursor : Qt::ClosedHandCursor);
}

void CanvasInput::move(const QPointF& position) {
  if (drag_ && drag_->is_box) {
    const Pointer& start = drag_->pointer;
    const QRect frame = start.row ? start.panel->rows()[*start.row].frame->rect() : start.panel->map().rect();
    QRect box = QRect(drag_->from.toPoint(), position.toPoint()).normalized();
    if (start.row || view_.is_triangle()) box.adjust(0, -frame.height(), 0, frame.height());
    box_->setGeometry(box & frame);
    box_->show();
  } else if (drag_) {
    Locus locus = drag_->locus;
    const QPointF moved =
        (position - drag_->from) * static_cast<double>(locus.span) / drag_->pointer.panel->map().width();
    locus.left -= std::llround(moved.x());
    // A track is dragged along the diagonal.
    locus.top -= std::llround(drag_->pointer.row ? (view_.is_cis() ? moved.x() : 0) : moved.y());
    view_.move_to(locus, ViewState::Step::gesture);
  }
  show_pointer(position);
}

void CanvasInput::release(const QPointF& position) {
  const auto drag = std::exchange(drag_, std::nullopt);
  box_->hide();
  canvas_.unsetCursor();
  if (!drag || !drag->is_box || (position - drag->from).manhattanLength() < 6) return;
  Pointer start = drag->pointer;
  if (view_.is_triangle()) start.row = 0;  // only its width counts
  const QRectF box = QRectF(map_point(start, drag->from), map_point(start, position)).normalized();
  const double span = std::max(box.width(), box.height());
  Locus locus = drag->locus;
  locus.left = std::llround(box.center().x() - (span / 2));
  locus.top = std::llround(box.center().y() - (span / 2));
  locus.span = std::max<Bp>(std::llround(span), 1);
  view_.move_to(locus);
}

bool CanvasInput::press_key(const QKeyEvent& event) {
  constexpr double step = 0.25;
  if (!view_.subject() || event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier)) return false;
  // Alone, the arrows follow the diagonal and the list of cells; with Shift they move freely.
  const bool freely = event.modifiers().testFlag(Qt::ShiftModifier) || !view_.is_cis();
  const int sign = event.key() == Qt::Key_Left || event.key() == Qt::Key_Up ? -1 : 1;
  switch (event.key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
      view_.pan(sign * step, freely ? 0 : sign * step);
      return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
      if (event.modifiers().testFlag(Qt::ShiftModifier)) {
        view_.pan(0, sign * step);
      } else {
        emit step_requested(sign);
      }
      return true;
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
      view_.zoom(event.key() == Qt::Key_Minus ? 2 : 0.5);
      return true;
    default:
      return false;
  }
}

bool CanvasInput::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::KeyPress) return press_key(*static_cast<QKeyEvent*>(event));
  if (event->type() == QEvent::Leave) show_pointer(std::nullopt);
  if (!event->isSinglePointEvent()) return false;
  const QPointF position = static_cast<QSinglePointEvent*>(event)->position();
  const auto zoom = [&](double factor, ViewState::Step step) {
    if (const auto pointer = pointer_at(position); pointer && !drag_)
      view_.zoom(factor, pointer->at.x(), pointer->at.y(), step);
  };
  switch (event->type()) {
    case QEvent::MouseButtonPress:
      press(*static_cast<QMouseEvent*>(event));
      return true;
    case QEvent::MouseMove:
      move(position);
      return true;
    case QEvent::MouseButtonRelease:
      release(position);
      return true;
    case QEvent::MouseButtonDblClick:
      release(position);
      zoom(0.5, ViewState::Step::jump);
      return true;
    case QEvent::Wheel:
      zoom(std::pow(0.8, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0),
           ViewState::Step::gesture);
      return true;
    default:
      return false;
  }
}

}  // namespace hiclens::ui
