#pragma once

#include <QWidget>

#include <array>
#include <functional>
#include <memory>
#include <optional>

#include "queue/workers.hpp"
#include "scene/scene.hpp"

class QComboBox;
class QLabel;
class QMenu;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QSlider;
class QStackedWidget;

namespace hiclens::ui {

class LegendBar;
class SceneView;
struct Workspace;

/// The view's structures, linked to the maps, with their controls and what is known of their worth.
class StructurePane : public QWidget {
  Q_OBJECT

 public:
  StructurePane(Workspace& workspace, QWidget* parent);
  [[nodiscard]] QSize sizeHint() const override { return QSize(16, 30) * fontMetrics().height(); }

 signals:
  /// There is a new structure to show.
  void wanted();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QLayout* make_buttons();
  QLayout* make_controls();
  QPushButton* make_show_menu();
  void list_chains(QMenu& menu);
  void change(const std::function<void(StructureView&)>& edit);

  void follow_view();
  void follow_controls();
  void fit();
  void keep_structures();
  void make_scene_for(const SceneOrder& order);
  void show_scene(const std::shared_ptr<const Scene>& scene);
  void show_progress(double fraction);
  void show_message(const QString& text);
  void centre_maps_on(const Place& place);

  Workspace& workspace_;
  QStackedWidget* pages_;
  QLabel* message_;
  /// Made with the first structure.
  SceneView* view_ = nullptr;
  std::array<QLabel*, 2> titles_{};
  LegendBar* legend_;
  QComboBox* colour_ = nullptr;
  QSlider* cut_ = nullptr;
  QProgressBar* progress_;
  QPushButton* build_ = nullptr;
  QPushButton* close_ = nullptr;
  QPlainTextEdit* report_;
  QList<QWidget*> need_scene_;

  StructureRequests announced_;
  /// Those that have been, or are being, fitted.
  StructureRequests fitted_;
  bool has_fitted_ = false;
  std::optional<SceneOrder> ordered_;
  std::shared_ptr<const Scene> scene_;
  Request fitting_;
  Request making_;
  Request keeping_;
};

}  // namespace hiclens::ui
