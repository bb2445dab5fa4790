#pragma once

#include <QTimer>
#include <QWidget>

#include <memory>
#include <optional>
#include <vector>

#include "queue/workers.hpp"
#include "scene/scene.hpp"

namespace hiclens::ui {

class Stage;

/// A scene in one view or two with one camera. A drag turns it, with the right button or
/// Shift moves it, and the wheel zooms.
class SceneView final : public QWidget {
  Q_OBJECT

 public:
  SceneView(Workers& workers, QWidget* parent);

  void show_scene(const std::shared_ptr<const Scene>& scene);
  void light(const LitRegions& regions);
  void mark(const std::vector<Place>& places);
  void set_camera(const Camera& camera, double clipped);

  /// What is on screen.
  [[nodiscard]] QImage picture();
  /// Where a locus of a chain of the first shape is drawn, if it is.
  [[nodiscard]] std::optional<QPointF> point_of(const Place& place) const;
  /// No drawing is due.
  [[nodiscard]] bool is_settled() const { return !settling_.isActive(); }

 signals:
  /// Once it has come to rest.
  void camera_moved(const hiclens::Camera& camera);
  void bead_clicked(const hiclens::ui::Place& place);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  [[nodiscard]] QSizeF view_size() const;
  /// The frontmost bead near a point, as its shape and its number there.
  [[nodiscard]] std::optional<std::pair<const Shape*, std::size_t>> bead_near(QPointF point) const;
  void follow_mouse(const QMouseEvent& event);
  void release(const QMouseEvent& event);
  void update_lights();
  /// At once in less detail if full detail is slow, and in full when nothing has changed for a moment.
  void redraw();

  Stage* stage_;
  std::shared_ptr<const Scene> scene_;
  LitRegions lit_;
  std::vector<Place> marked_;
  Camera camera_;
  double clipped_ = 0;
  bool camera_is_new_ = false;
  QPointF pressed_at_;
  QPointF last_point_;
  QTimer settling_;
  Request building_;
  Request lighting_;
};

}  // namespace hiclens::ui
