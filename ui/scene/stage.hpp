#pragma once

#include <QWidget>

#include <cstdint>
#include <memory>
#include <vector>

#include "scene/meshes.hpp"

namespace hiclens::ui {

/// What draws a scene in up to two views.
class Stage {
 public:
  enum class Detail : std::uint8_t { full, moving };

  virtual ~Stage() = default;

  [[nodiscard]] virtual QWidget* widget() = 0;
  virtual void set_ground(const QColor& colour) = 0;
  /// Also takes the markers away.
  virtual void set_bodies(const std::shared_ptr<const Scene>& scene,
                          const std::vector<ShapeMeshes>& meshes) = 0;
  virtual void set_lights(const LitRegions& regions, const std::vector<ShapeMeshes>& meshes) = 0;
  /// For each shape, beads that are drawn in front of all else and joined by lines.
  virtual void set_markers(const std::vector<std::vector<Strand>>& links) = 0;
  virtual void aim(const Camera& camera, double clipped) = 0;

  /// Whether full detail would make turning jerky on this computer.
  [[nodiscard]] virtual bool is_slow() const = 0;
  /// Not at once, so that a burst of changes is drawn once.
  virtual void draw(Detail detail) = 0;
  /// What is on screen.
  [[nodiscard]] virtual QImage picture() = 0;
};

}  // namespace hiclens::ui
