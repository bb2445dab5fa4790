#pragma once

#include <QVTKOpenGLNativeWidget.h>
#include <vtkNew.h>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "structure/meshes.hpp"

class vtkActor;
class vtkCamera;
class vtkRenderer;

namespace hiclens::ui {

/// VTK's renderers and actors for up to two views.
class Stage final : public QVTKOpenGLNativeWidget {
 public:
  enum class Detail : std::uint8_t { full, moving };

  explicit Stage(QWidget* parent);
  ~Stage() override;

  [[nodiscard]] static QSurfaceFormat format();

  void set_ground(const QColor& colour);
  /// Also takes the lights and the markers away.
  void set_bodies(const Scene& scene, const std::vector<ShapeMeshes>& meshes);
  void set_lights(const Scene& scene, const std::vector<ShapeMeshes>& meshes);
  /// For each shape, beads that are drawn in front of all else and joined by lines.
  void set_markers(const Scene& scene, const std::vector<std::vector<Strand>>& links);
  void aim(const Camera& camera, double clipped);

  /// Whether full detail would make turning jerky on this computer.
  [[nodiscard]] bool is_slow() const;
  /// When the event loop next comes round, so that a burst of changes is drawn once.
  void draw(Detail detail);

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
