#include "scene/software_stage.hpp"

#include <QPainter>

#include <utility>

#include "scene/portrait.hpp"
#include "scene/projection.hpp"

namespace hiclens::ui {

void SoftwareStage::set_bodies(const std::shared_ptr<const Scene>& scene,
                               const std::vector<ShapeMeshes>& /*meshes*/) {
  scene_ = scene;
  links_.clear();
}

QRect SoftwareStage::place_of(int view) const {
  const int pitch = width() / scene_->views();
  const int side = std::max(std::min(pitch, height()), 2);
  return {(view * pitch) + ((pitch - side) / 2), (height() - side) / 2, side, side};
}

void SoftwareStage::draw(Detail detail) {
  update();
  if (drawing_.is_running()) due_ = detail;
  if (!scene_ || drawing_.is_running()) return;
  drawing_.start(
      Priority::view,
      [scene = scene_, settings = settings_, lit = lit_,
       side = place_of(0).width() / (detail == Detail::full ? 1 : 2)](const Job& job) {
        return draw_portraits(*scene, settings, lit, side, job);
      },
      [this](std::vector<QImage> views) {
        views_ = std::move(views);
        update();
        if (const auto next = std::exchange(due_, std::nullopt)) draw(*next);
      });
}

void SoftwareStage::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), Qt::white);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  for (int view = 0; const QImage& image : views_) painter.drawImage(place_of(view++), image);

  painter.setPen(QPen(QColor(marker_colour), 2));
  painter.setBrush(QColor(marker_colour));
  for (int shape = 0; const std::vector<Strand>& strands : links_) {
    const QRect place = place_of(shape++ % scene_->views());
    const Projection project(settings_.camera, place.size());
    for (const Strand& link : strands) {
      QPolygonF ends;
      for (const Point point : link.points)
        painter.drawEllipse(ends.emplace_back(project(point).toPointF() + place.topLeft()), 4, 4);
      painter.drawPolyline(ends);
    }
  }
}

}  // namespace hiclens::ui
