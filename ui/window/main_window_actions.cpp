// The window's menus and toolbar.

#include <QDockWidget>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "export/command_exports.hpp"
#include "export/enhance_all.hpp"
#include "export/exports.hpp"
#include "export/figure_dialog.hpp"
#include "import/example.hpp"
#include "import/label_dialog.hpp"
#include "panes/display/user_tracks.hpp"
#include "panes/structure/structure_dialog.hpp"
#include "project/project_keeper.hpp"
#include "window/help_window.hpp"
#include "window/main_window.hpp"
#include "window/view_controls.hpp"
#include "window/view_menu.hpp"

namespace hiclens::ui {

QAction* MainWindow::add_action(QMenu* menu, const QString& name, const QString& text,
                                const QKeySequence& keys, const std::function<void()>& action) {
  QAction* added = menu->addAction(text, keys, this, action);
  added->setObjectName(name);
  return added;
}

QList<QAction*> MainWindow::make_file_menu() {
  QMenu* menu = menuBar()->addMenu("&File");
  const auto open_paths = [this](const QStringList& paths) { open(paths); };
  add_action(menu, "newProject", "&New project", QKeySequence::New, [this] { keeper_->start_new(); });
  QList<QAction*> openers{
      add_action(menu, "open", "&Open…", QKeySequence::Open,
                 [=, this] { choose_files(this, "Open cells or a project", "All files (*)", open_paths); }),
      add_action(menu, "openFolder", "Open fol&der…", QKeySequence("Ctrl+Shift+O"),
                 [=, this] {
                   choose_folder(this, "Open a folder of cells",
                                 [=](const QString& folder) { open_paths({folder}); });
                 }),
      add_action(menu, "openExample", "Open &example", {}, [this] {
        keeper_->start_new([this] { open_example(*workspace_, [this] { keeper_->forget_changes(); }); });
      })};
  QMenu* recent = menu->addMenu("Open &recent");
  recent->setObjectName("recentMenu");
  connect(recent, &QMenu::aboutToShow, this, [=, this] {
    recent->clear();
    for (const QString& file : recent_files())
      recent->addAction(menu_text(file), this, [=] { open_paths({file}); });
    if (recent->isEmpty()) recent->addAction("Nothing yet")->setEnabled(false);
  });
  need_cells_ << add_action(menu, "labels", "Add &labels…", {}, [this] {
    choose_labels(*workspace_, this);
  }) << add_action(menu, "userTrack", "Add a &track…", {}, [this] { choose_user_track(*workspace_, this); });
  menu->addSeparator();
  need_cells_ << add_action(menu, "save", "&Save project", QKeySequence::Save, [this] {
    keeper_->save();
  }) << add_action(menu, "saveAs", "Save project &as…", QKeySequence::SaveAs, [this] { keeper_->save_as(); });
  menu->addSeparator();
  add_action(menu, "quit", "&Quit", QKeySequence("Ctrl+Q"), [this] { close(); });
  return openers;
}

void MainWindow::make_view_menu() {
  auto* menu = new ViewMenu(workspace_->view, this);
  menuBar()->addMenu(menu);
  connect(menu, &ViewMenu::locus_box_wanted, this, [this] { controls_->focus_locus(); });
  need_subject_ << add_action(menu, "structure", "Build a &3D structure…", QKeySequence("Ctrl+B"),
                              [this] { ask_for_structure(*workspace_, this); });
  for (const QDockWidget* dock : docks_) menu->addAction(dock->toggleViewAction());
}

void MainWindow::make_help_menu() {
  QMenu* menu = menuBar()->addMenu("&Help");
  add_action(menu, "help", "&Manual", QKeySequence("F1"), [this] { show_help(this); });
  add_action(menu, "about", "&About HiCLens", {}, [this] { show_about(this); });
}

QMenu* MainWindow::make_export_menu() {
  QMenu* menu = menuBar()->addMenu("&Export");
  need_subject_ << add_action(menu, "exportMap", "&Map (.cool, .mcool, .tsv)…", QKeySequence("Ctrl+E"),
                              [this] { export_map(*workspace_, this); })
                << add_action(menu, "exportFigure", "&Figure (PDF, SVG, PNG, TIFF)…", QKeySequence("Ctrl+P"),
                              [this] { export_figure(*workspace_, this); })
                << add_action(menu, "exportTrack", "&Track (bedGraph, BED, TSV)…", {},
                              [this] { export_track(*workspace_, this); });
  need_cells_ << add_action(menu, "exportCells", "&Cell table (.tsv)…", {},
                            [this] { export_cell_table(*workspace_, this); });
  menu->addSeparator();
  need_subject_ << add_action(menu, "enhanceAll", "Enhance &all…", {},
                              [this] { enhance_all(*workspace_, this); })
                << add_action(menu, "clusterRun", "Run on a c&luster…", {},
                              [this] { prepare_cluster_run(*workspace_, this); });
  return menu;
}

void MainWindow::make_tool_bar(QMenu* exports) {
  QToolBar* bar = addToolBar("Tools");
  bar->setObjectName("tools");
  bar->setMovable(false);
  bar->toggleViewAction()->setVisible(false);
  findChild<QAction*>("save")->setIconText("Save");
  bar->addActions({findChild<QAction*>("open"), findChild<QAction*>("save")});
  bar->addSeparator();
  bar->addActions({findChild<QAction*>("back"), findChild<QAction*>("forward")});
  controls_ = new ViewControls(*workspace_, this);
  bar->addWidget(controls_);
  bar->addSeparator();
  findChild<QAction*>("enhanceAll")->setIconText("Enhance all…");
  bar->addAction(findChild<QAction*>("enhanceAll"));
  auto* button = new QToolButton(this);
  button->setText("Export");
  button->setMenu(exports);
  button->setPopupMode(QToolButton::InstantPopup);
  need_cells_ << bar->addWidget(button);
}

}  // namespace hiclens::ui
