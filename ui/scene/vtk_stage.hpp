#pragma once

#include <QVTKOpenGLNativeWidget.h>
#include <vtkNew.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "scene/stage.hpp"

class vtkActor;
class vtkCamera;
class vtkRenderer;

namespace hiclens::ui {

/// VTK's renderers and actors for up to two views.
class VtkStage final : public QVTKOpenGLNativeWidget, public Stage {
 public:
  explicit VtkStage(QWidget* parent);
  ~VtkStage() override;

  [[nodiscard]] static QSurfaceFormat format();

  [[nodiscard]] QWidget* widget() override { return this; }
  void set_ground(const QColor& colour) override;
  void set_bodies(const std::shared_ptr<const Scene>& scene, const std::vector<ShapeMeshes>& meshes) override;
  void set_lights(const LitRegions& regions, const std::vector<ShapeMeshes>& meshes) override;
  void set_markers(const std::vector<std::vector<Strand>>& links) override;
  void aim(const Camera& camera, double clipped) override;
  [[nodiscard]] bool is_slow() const override;
  void draw(Detail detail) override;
  [[nodiscard]] QImage picture() override { return grabFramebuffer(); }

 private:
  using Actors = std::vector<std::pair<vtkRenderer*, vtkSmartPointer<vtkActor>>>;

  static void add(Actors& actors, vtkRenderer* renderer, const vtkSmartPointer<vtkActor>& actor);
  static void clear(Actors& actors);
  void render();

  vtkNew<vtkCamera> camera_;
  /// Each view's, and one above it that is not cut or hidden.
  std::array<vtkNew<vtkRenderer>, 2> bodies_;
  std::array<vtkNew<vtkRenderer>, 2> overlays_;
  vtkNew<vtkCamera> overlay_camera_;
  std::shared_ptr<const Scene> scene_;
  int views_ = 1;
  Actors solids_;
  Actors stand_ins_;
  Actors lights_;
  Actors markers_;
  std::size_t beads_ = 0;
  /// Of the last drawing in full detail.
  std::optional<double> seconds_;
  std::optional<Detail> due_;
};

}  // namespace hiclens::ui
