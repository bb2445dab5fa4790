#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "queue/workers.hpp"
#include "scene/stage.hpp"

namespace hiclens::ui {

/// For computers without OpenGL: a worker draws each frame as it does a figure's.
class SoftwareStage final : public QWidget, public Stage {
 public:
  SoftwareStage(Workers& workers, QWidget* parent) : QWidget(parent), drawing_(workers) {
    setMouseTracking(true);
  }

  [[nodiscard]] QWidget* widget() override { return this; }
  /// It is always white.
  void set_ground(const QColor& /*colour*/) override {}
  void set_bodies(const std::shared_ptr<const Scene>& scene, const std::vector<ShapeMeshes>& meshes) override;
  void set_lights(const LitRegions& regions, const std::vector<ShapeMeshes>& /*meshes*/) override {
    lit_ = regions;
  }
  void set_markers(const std::vector<std::vector<Strand>>& links) override { links_ = links; }
  void aim(const Camera& camera, double clipped) override {
    settings_ = {.clipped = clipped, .camera = camera};
  }
  [[nodiscard]] bool is_slow() const override { return true; }
  void draw(Detail detail) override;
  [[nodiscard]] QImage picture() override { return grab().toImage(); }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] QRect place_of(int view) const;

  std::shared_ptr<const Scene> scene_;
  LitRegions lit_;
  std::vector<std::vector<Strand>> links_;
  StructureView settings_;
  std::vector<QImage> views_;
  /// What was asked for while a frame was under way.
  std::optional<Detail> due_;
  Request drawing_;
};

}  // namespace hiclens::ui
