#pragma once

#include <QMainWindow>

#include <memory>

class QLabel;
class QStackedWidget;
class QTabWidget;

namespace hiclens::ui {

class MapsPane;
class ProjectKeeper;
class Request;
class ViewControls;
struct Workspace;

/// Puts the panes together, and owns the state that they show.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  /// Cells, folders of cells, a label sheet, a track, a structure or a project.
  void open(const QStringList& paths);
  /// Offers what a crashed window left behind, if anything.
  void offer_recovery();

  [[nodiscard]] Workspace& workspace() const { return *workspace_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  QWidget* make_work_page();
  QDockWidget* add_dock(const QString& title, QWidget* pane, Qt::DockWidgetArea area);
  void make_status_bar();
  /// Panes that show no maps get the room of the docks that belong to maps.
  void set_docks_aside(bool aside);
  void show_structure_dock();
  // In main_window_actions.cpp.
  QList<QAction*> make_file_menu();
  QMenu* make_export_menu();
  void make_view_menu();
  void make_help_menu();
  void make_tool_bar(QMenu* exports);
  QAction* add_action(QMenu* menu, const QString& name, const QString& text, const QKeySequence& keys,
                      const std::function<void()>& action);

  void follow_state();

  std::unique_ptr<Workspace> workspace_;
  std::unique_ptr<ProjectKeeper> keeper_;
  std::unique_ptr<Request> warming_up_;
  QStackedWidget* pages_;
  QTabWidget* tabs_ = nullptr;
  MapsPane* maps_ = nullptr;
  ViewControls* controls_ = nullptr;
  QLabel* device_ = nullptr;
  QList<QAction*> need_cells_;
  QList<QAction*> need_subject_;
  QList<QDockWidget*> docks_;
  QList<QDockWidget*> docks_aside_;
  /// The docks' places and the ones that the user closed, kept while the welcome page hides them all.
  QByteArray dock_state_;
  bool may_close_ = false;
};

}  // namespace hiclens::ui
