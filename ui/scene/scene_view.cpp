#include "scene/scene_view.hpp"

#include <QMouseEvent>
#include <QToolTip>
#include <QVBoxLayout>

#include <cmath>
#include <utility>

#include "common/qt_text.hpp"
#include "common/theme.hpp"
#include "scene/opengl_check.hpp"
#include "scene/projection.hpp"
#include "scene/software_stage.hpp"
#include "scene/vtk_stage.hpp"

namespace hiclens::ui {
namespace {

constexpr int settling_ms = 250;
/// Pixels: a press that moves less is a click, and a click finds beads this near.
constexpr double click_range = 6;

Place place_of(const Shape& shape, std::size_t bead) {
  const auto [chain, start] = shape.structure.loci[bead];
  return {shape.structure.chains[chain].chromosome, start + (shape.structure.resolution / 2)};
}

/// On every copy of its chromosome.
std::vector<Point> points_at(const Structure& structure, const Place& place) {
  std::vector<Point> points;
  for (const int chain : structure.chains_of(place.first)) {
    if (const auto bead = structure.bead_at(chain, place.second)) points.push_back(structure.points[*bead]);
  }
  return points;
}

}  // namespace

SceneView::SceneView(Workers& workers, QWidget* parent)
    : QWidget(parent),
      stage_(has_usable_opengl() ? static_cast<Stage*>(new VtkStage(this))
                                 : new SoftwareStage(workers, this)),
      building_(workers),
      lighting_(workers) {
  // In a window of its own, or Qt would put the heatmaps through OpenGL too, which is slow in software.
  setAttribute(Qt::WA_DontCreateNativeAncestors);
  setAttribute(Qt::WA_NativeWindow);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(stage_->widget());
  stage_->widget()->setObjectName("stage");
  stage_->widget()->installEventFilter(this);
  stage_->set_ground(Inks::of(palette()).ground);
  settling_.setSingleShot(true);
  connect(&settling_, &QTimer::timeout, this, [this] {
    if (std::exchange(camera_is_new_, false)) emit camera_moved(camera_);
    stage_->draw(Stage::Detail::full);
  });
}

void SceneView::show_scene(const std::shared_ptr<const Scene>& scene) {
  building_.start(
      Priority::view, [scene](const Job& /*job*/) { return body_meshes(*scene); },
      [this, scene](const std::vector<ShapeMeshes>& meshes) {
        scene_ = scene;
        stage_->set_bodies(scene, meshes);
        marked_.clear();
        update_lights();
        redraw();
      });
}

void SceneView::light(const LitRegions& regions) {
  if (std::exchange(lit_, regions) != regions) update_lights();
}

void SceneView::update_lights() {
  if (!scene_) return;
  lighting_.start(
      Priority::view, [scene = scene_, lit = lit_](const Job& /*job*/) { return lit_meshes(*scene, lit); },
      [this](const std::vector<ShapeMeshes>& meshes) {
        stage_->set_lights(lit_, meshes);
        redraw();
      });
}

void SceneView::mark(const std::vector<Place>& places) {
  if (!scene_ || std::exchange(marked_, places) == places) return;
  std::vector<std::vector<Strand>> links;
  for (const Shape& shape : scene_->shapes) {
    std::vector<Strand>& own = links.emplace_back();
    for (const Place& place : places) {
      const std::vector<Point> points = points_at(shape.structure, place);
      own.resize(std::max(own.size(), points.size()));
      for (std::size_t copy = 0; copy < points.size(); ++copy) {
        own[copy].points.push_back(points[copy]);
        own[copy].colours.push_back(marker_colour);
      }
    }
  }
  stage_->set_markers(links);
  redraw();
}

void SceneView::set_camera(const Camera& camera, double clipped) {
  if (camera_is_new_ || std::tie(camera, clipped) == std::tie(camera_, clipped_)) return;
  camera_ = camera;
  clipped_ = clipped;
  redraw();
}

void SceneView::redraw() {
  stage_->aim(camera_, clipped_);
  if (stage_->is_slow() || camera_is_new_) settling_.start(settling_ms);
  stage_->draw(stage_->is_slow() ? Stage::Detail::moving : Stage::Detail::full);
}

QImage SceneView::picture() { return stage_->picture(); }

QSizeF SceneView::view_size() const {
  return {static_cast<double>(width()) / (scene_ ? scene_->views() : 1), static_cast<double>(height())};
}

std::optional<QPointF> SceneView::point_of(const Place& place) const {
  const std::vector<Point> points =
      scene_ ? points_at(scene_->shapes.front().structure, place) : std::vector<Point>();
  return points.empty() ? std::nullopt
                        : std::optional(Projection(camera_, view_size())(points.front()).toPointF());
}

std::optional<std::pair<const Shape*, std::size_t>> SceneView::bead_near(QPointF point) const {
  std::optional<std::pair<const Shape*, std::size_t>> found;
  const Projection project(camera_, view_size());
  double best = -1e30;
  for (std::size_t at = 0; scene_ && at < scene_->shapes.size(); ++at) {
    const Shape& shape = scene_->shapes[at];
    const QPointF inside =
        point - QPointF(scene_->superposed ? 0 : static_cast<double>(at) * view_size().width(), 0);
    const double range = std::max(click_range, 0.6 * shape.spacing * project.scale());
    for (std::size_t bead = 0; bead < shape.structure.size() && QRectF({}, view_size()).contains(inside);
         ++bead) {
      const QVector3D drawn = project(shape.structure.points[bead]);
      const double off = QLineF(drawn.toPointF(), inside).length();
      // Among neighbours the one under the mouse wins, not the one that is a little higher.
      const double merit = drawn.z() - (4 * off);
      if (off > range || drawn.z() > project.ceiling(clipped_) || merit <= best) continue;
      best = merit;
      found.emplace(&shape, bead);
    }
  }
  return found;
}

void SceneView::follow_mouse(const QMouseEvent& event) {
  const QPointF by = event.position() - std::exchange(last_point_, event.position());
  if (event.buttons() == Qt::NoButton) return;
  const Projection projection(camera_, view_size());
  camera_ = event.buttons() == Qt::LeftButton && !event.modifiers().testFlag(Qt::ShiftModifier)
                ? projection.turned(by)
                : projection.moved(by);
  camera_is_new_ = true;
  redraw();
}

void SceneView::release(const QMouseEvent& event) {
  if (event.button() != Qt::LeftButton || QLineF(pressed_at_, event.position()).length() >= click_range)
    return;
  if (const auto bead = bead_near(event.position())) emit bead_clicked(place_of(*bead->first, bead->second));
}

bool SceneView::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Resize) redraw();
  if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto bead = bead_near(help->pos());
    const Structure* structure = bead ? &bead->first->structure : nullptr;
    const Locus3d locus = bead ? structure->loci[bead->second] : Locus3d();
    QToolTip::showText(help->globalPos(), bead ? plain_tooltip(to_qt(structure->chains[locus.chain].name() +
                                                                     ": " + format_bp(locus.start)))
                                               : QString());
    return true;
  }
  // VTK's own handling of the mouse and the keys is not used.
  if (!event->isInputEvent()) return false;
  if (event->type() == QEvent::MouseButtonPress)
    pressed_at_ = last_point_ = static_cast<QMouseEvent*>(event)->position();
  if (event->type() == QEvent::MouseMove) follow_mouse(*static_cast<QMouseEvent*>(event));
  if (event->type() == QEvent::MouseButtonRelease) release(*static_cast<QMouseEvent*>(event));
  if (event->type() == QEvent::Wheel) {
    camera_.half_size *= std::pow(0.85, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0);
    camera_ = Projection(camera_, view_size()).camera();
    camera_is_new_ = true;
    redraw();
  }
  return true;
}

void SceneView::changeEvent(QEvent* event) {
  if (event->type() != QEvent::PaletteChange) return;
  stage_->set_ground(Inks::of(palette()).ground);
  redraw();
}

}  // namespace hiclens::ui
