#include "scene/vtk_stage.hpp"

#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkGlyph3DMapper.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkSphereSource.h>

#include <numeric>
#include <utility>

#include "base/stopwatch.hpp"
#include "scene/projection.hpp"

namespace hiclens::ui {
namespace {

constexpr double camera_distance = 12;
constexpr double slow_seconds = 0.04;

/// With a radius, a sphere at each of the mesh's points. With a colour, flat in that colour.
vtkSmartPointer<vtkActor> actor_of(const Mesh& mesh, float sphere_radius = 0,
                                   std::optional<QColor> flat = std::nullopt) {
  auto actor = vtkSmartPointer<vtkActor>::New();
  if (sphere_radius > 0) {
    const vtkNew<vtkSphereSource> sphere;
    sphere->SetRadius(sphere_radius);
    sphere->SetThetaResolution(mesh->GetNumberOfPoints() > 5000 ? 6 : 14);
    sphere->SetPhiResolution(mesh->GetNumberOfPoints() > 5000 ? 5 : 10);
    const vtkNew<vtkGlyph3DMapper> mapper;
    mapper->SetSourceConnection(sphere->GetOutputPort());
    mapper->SetInputData(mesh);
    mapper->ScalingOff();
    mapper->OrientOff();
    actor->SetMapper(mapper);
  } else {
    const vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(mesh);
    actor->SetMapper(mapper);
  }
  actor->GetMapper()->SetScalarVisibility(flat ? 0 : 1);
  vtkProperty& surface = *actor->GetProperty();
  surface.SetAmbient(0.35);
  surface.SetDiffuse(0.65);
  surface.SetLighting(!flat);
  if (flat) surface.SetColor(flat->redF(), flat->greenF(), flat->blueF());
  return actor;
}

}  // namespace

QSurfaceFormat VtkStage::format() { return defaultFormat(false); }

VtkStage::VtkStage(QWidget* parent) : QVTKOpenGLNativeWidget(parent) {
  setFormat(format());
  renderWindow()->SetMultiSamples(0);
  renderWindow()->SetNumberOfLayers(2);
  for (const int view : {0, 1}) {
    bodies_.at(view)->SetActiveCamera(camera_);
    overlays_.at(view)->SetActiveCamera(overlay_camera_);
    overlays_.at(view)->SetLayer(1);
    renderWindow()->AddRenderer(bodies_.at(view));
    renderWindow()->AddRenderer(overlays_.at(view));
  }
  set_bodies(std::make_shared<const Scene>(), {});
}

VtkStage::~VtkStage() = default;

void VtkStage::add(Actors& actors, vtkRenderer* renderer, const vtkSmartPointer<vtkActor>& actor) {
  renderer->AddActor(actor);
  actors.emplace_back(renderer, actor);
}

void VtkStage::clear(Actors& actors) {
  for (const auto& [renderer, actor] : std::exchange(actors, {})) renderer->RemoveActor(actor);
}

void VtkStage::set_ground(const QColor& colour) {
  for (const auto& renderer : bodies_)
    renderer->SetBackground(colour.redF(), colour.greenF(), colour.blueF());
}

void VtkStage::set_bodies(const std::shared_ptr<const Scene>& scene, const std::vector<ShapeMeshes>& meshes) {
  scene_ = scene;
  for (Actors* actors : {&solids_, &stand_ins_, &lights_, &markers_}) clear(*actors);
  views_ = scene_->views();
  for (const int view : {0, 1}) {
    for (vtkRenderer* renderer : {bodies_.at(view).Get(), overlays_.at(view).Get()}) {
      renderer->SetDraw(view < views_ ? 1 : 0);
      renderer->SetViewport(view / 2.0, 0, view == 0 ? 1.0 / views_ : 1, 1);
    }
  }
  beads_ = 0;
  seconds_.reset();
  for (std::size_t at = 0; at < meshes.size(); ++at) {
    beads_ += scene_->shapes[at].structure.size();
    add(solids_, bodies_.at(at % views_), actor_of(meshes[at].solid, scene_->beads ? meshes[at].radius : 0));
    add(stand_ins_, bodies_.at(at % views_), actor_of(meshes[at].other));
    stand_ins_.back().second->GetProperty()->LightingOff();
  }
}

void VtkStage::set_lights(const LitRegions& /*regions*/, const std::vector<ShapeMeshes>& meshes) {
  clear(lights_);
  for (std::size_t at = 0; at < meshes.size(); ++at) {
    const ShapeMeshes& mesh = meshes[at];
    if (!mesh.solid) continue;
    // Inside a nucleus the region would be buried, so there it is drawn in front.
    vtkRenderer* renderer = (is_crowded(scene_->shapes[at]) ? overlays_ : bodies_).at(at % views_);
    add(lights_, renderer, actor_of(mesh.solid, scene_->beads ? mesh.radius : 0));
    add(lights_, renderer,
        actor_of(mesh.other, scene_->beads ? mesh.radius + (rim_width * scene_->shapes[at].spacing) : 0,
                 QColor(rim_colour)));
    lights_.back().second->GetProperty()->FrontfaceCullingOn();
  }
}

void VtkStage::set_markers(const std::vector<std::vector<Strand>>& links) {
  clear(markers_);
  for (std::size_t at = 0; at < links.size(); ++at) {
    if (links[at].empty()) continue;
    const Mesh mesh = line_mesh(links[at]);
    add(markers_, overlays_.at(at % views_),
        actor_of(mesh, std::clamp(0.6F * scene_->shapes[at].spacing, 0.025F, 0.045F), QColor(marker_colour)));
    add(markers_, overlays_.at(at % views_), actor_of(mesh, 0, QColor(marker_colour)));
    markers_.back().second->GetProperty()->SetLineWidth(2);
  }
}

void VtkStage::aim(const Camera& camera, double clipped) {
  const Projection projection(camera, QSizeF(static_cast<double>(width()) / views_, height()));
  const auto [focus, towards, up, half_size] = projection.camera();
  camera_->ParallelProjectionOn();
  camera_->SetParallelScale(height() / projection.scale() / 2);
  camera_->SetFocalPoint(focus.data());
  camera_->SetPosition(focus[0] + (camera_distance * towards[0]), focus[1] + (camera_distance * towards[1]),
                       focus[2] + (camera_distance * towards[2]));
  camera_->SetViewUp(up.data());
  const double to_centre =
      camera_distance + std::inner_product(focus.begin(), focus.end(), towards.begin(), 0.0);
  camera_->SetClippingRange(to_centre - 2, to_centre + 2);
  overlay_camera_->DeepCopy(camera_);
  camera_->SetClippingRange(to_centre - (projection.ceiling(clipped) / projection.scale()), to_centre + 2);
}

bool VtkStage::is_slow() const { return seconds_ ? *seconds_ > slow_seconds : beads_ > 5000; }

void VtkStage::draw(Detail detail) {
  if (!std::exchange(due_, detail)) QMetaObject::invokeMethod(this, &VtkStage::render, Qt::QueuedConnection);
}

void VtkStage::render() {
  const bool in_full = std::exchange(due_, std::nullopt) == Detail::full;
  for (const auto& [renderer, actor] : solids_) actor->SetVisibility(in_full ? 1 : 0);
  for (const auto& [renderer, actor] : stand_ins_) actor->SetVisibility(in_full ? 0 : 1);
  if (!isValid() || !isVisible()) return;
  const Stopwatch watch;
  renderWindow()->Render();
  renderWindow()->WaitForCompletion();
  // The first drawing also compiles shaders and uploads the meshes.
  if (in_full) seconds_ = std::min(watch.seconds(), seconds_.value_or(beads_ > 5000 ? 1 : 0) + slow_seconds);
}

}  // namespace hiclens::ui
