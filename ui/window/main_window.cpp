#include "window/main_window.hpp"

#include <QDir>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileInfo>
#include <QLabel>
#include <QMimeData>
#include <QPointer>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QTabWidget>

#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "export/command_exports.hpp"
#include "export/enhance_all.hpp"
#include "import/import_flow.hpp"
#include "io/structures/structure_files.hpp"
#include "io/tracks/annotation_reader.hpp"
#include "maps/maps_pane.hpp"
#include "panes/cells/cells_pane.hpp"
#include "panes/cells/clusters_pane.hpp"
#include "panes/cells/sidebar.hpp"
#include "panes/compare/compare_pane.hpp"
#include "panes/display/display_pane.hpp"
#include "panes/display/user_tracks.hpp"
#include "panes/evaluate/evaluate_pane.hpp"
#include "panes/gallery/gallery_pane.hpp"
#include "panes/structure/structure_dialog.hpp"
#include "panes/structure/structure_pane.hpp"
#include "panes/train/train_pane.hpp"
#include "project/project_keeper.hpp"
#include "study/project/project_file.hpp"
#include "window/jobs_bar.hpp"
#include "window/welcome_page.hpp"

namespace hiclens::ui {
namespace {

constexpr auto geometry_key = "windowGeometry";
constexpr auto docks_key = "docks";

QStringList local_files(const QMimeData& dragged) {
  QStringList files;
  for (const QUrl& url : dragged.urls()) {
    if (url.isLocalFile()) files.append(url.toLocalFile());
  }
  return files;
}

}  // namespace

MainWindow::MainWindow()
    : workspace_(std::make_unique<Workspace>()),
      keeper_(std::make_unique<ProjectKeeper>(*workspace_, this)),
      warming_up_(std::make_unique<Request>(workspace_->workers)),
      pages_(new QStackedWidget(this)) {
  setAcceptDrops(true);
  setCentralWidget(pages_);
  // Less than the widest tab needs, since that sets the docks aside.
  pages_->setMinimumWidth(34 * fontMetrics().height());
  pages_->addWidget(make_welcome_page(make_file_menu(), this));
  pages_->addWidget(make_work_page());
  make_view_menu();
  make_tool_bar(make_export_menu());
  make_help_menu();
  make_status_bar();
  restoreState(QSettings().value(docks_key).toByteArray());
  if (!restoreGeometry(QSettings().value(geometry_key).toByteArray()))
    resize(QSize(1500, 900).boundedTo(screen()->availableSize() * 0.95));

  connect(&workspace_->jobs, &JobList::failed, this,
          [this](const QString& message) { show_message(this, message); });
  connect(&workspace_->workers, &Workers::notice, &workspace_->jobs, &JobList::reported);
  connect(&workspace_->view, &ViewState::changed, this, &MainWindow::follow_state);
  connect(keeper_.get(), &ProjectKeeper::state_changed, this, &MainWindow::follow_state);
  follow_state();

  // LibTorch loads while the user is still choosing a file.
  warming_up_->start(
      Priority::track,
      [&store = workspace_->store](const Job& job) { return store.enhancer({}, job)->warm_up(job); },
      [this](const std::string& device) { device_->setText(to_qt(device)); });
}

MainWindow::~MainWindow() {
  // The widgets refer to the workspace, so they go first.
  disconnect(&workspace_->view, nullptr, this, nullptr);
  const QWidgetList children = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
  for (const QPointer<QWidget>& child : QList<QPointer<QWidget>>(children.begin(), children.end())) {
    if (!qobject_cast<QTabBar*>(child)) delete child;  // the docks' tab bars are the layout's to delete
  }
}

QWidget* MainWindow::make_work_page() {
  auto* sidebar = new Sidebar(*workspace_, this);
  auto* cells = new CellsPane(*workspace_, this);
  maps_ = new MapsPane(*workspace_, this);
  tabs_ = new QTabWidget(this);
  tabs_->setObjectName("tabs");
  tabs_->setDocumentMode(true);
  tabs_->addTab(maps_, "Maps");
  auto* clusters = new ClustersPane(*workspace_, this);
  auto* cell_tabs = new QTabWidget(this);
  cell_tabs->setObjectName("cellTabs");
  cell_tabs->addTab(cells, "Table and quality");
  cell_tabs->addTab(clusters, "Clusters");
  tabs_->addTab(cell_tabs, "Cells");
  auto* gallery = new GalleryPane(*workspace_, this);
  tabs_->addTab(gallery, "Gallery");
  tabs_->addTab(new ComparePane(*workspace_, this), "Compare");
  auto* evaluate = new EvaluatePane(*workspace_, this);
  tabs_->addTab(evaluate, "Evaluate");
  auto* train = new TrainPane(*workspace_, this);
  tabs_->addTab(train, "Train");
  auto* structure = new StructurePane(*workspace_, this);
  docks_ = {add_dock("Cells", sidebar, Qt::LeftDockWidgetArea),
            add_dock("Display", new DisplayPane(*workspace_, this), Qt::RightDockWidgetArea),
            add_dock("3D", structure, Qt::RightDockWidgetArea)};
  setTabPosition(Qt::RightDockWidgetArea, QTabWidget::North);
  tabifyDockWidget(docks_[1], docks_[2]);
  docks_[1]->raise();
  // Queued, so that it comes after the docks have been put back for a project that has just been opened.
  connect(structure, &StructurePane::wanted, this, &MainWindow::show_structure_dock, Qt::QueuedConnection);

  connect(tabs_, &QTabWidget::currentChanged, this, [=, this] {
    const QWidget* pane = tabs_->currentWidget();
    set_docks_aside(pane == cell_tabs || pane == evaluate || pane == train);
  });
  connect(
      &workspace_->experiment, &Experiment::cells_changed, this,
      [this, sidebar] { resizeDocks({docks_.front()}, {sidebar->sizeHint().width()}, Qt::Horizontal); },
      Qt::QueuedConnection);

  const auto show_maps = [this] { tabs_->setCurrentWidget(maps_); };
  connect(cells, &CellsPane::maps_requested, this, show_maps);
  connect(clusters, &ClustersPane::maps_requested, this, show_maps);
  connect(evaluate, &EvaluatePane::maps_requested, this, show_maps);
  connect(train, &TrainPane::maps_requested, this, show_maps);
  connect(gallery, &GalleryPane::maps_requested, this, show_maps);
  connect(sidebar, &Sidebar::subject_chosen, this, show_maps);
  connect(maps_, &MapsPane::step_requested, sidebar, &Sidebar::step);
  connect(sidebar, &Sidebar::result_chosen, this, [this](const SavedBatch& result) {
    if (result.finished) {
      open({shown(result.output())});
    } else {
      run_enhancement(*workspace_, this, result);
    }
  });
  return tabs_;
}

void MainWindow::set_docks_aside(bool aside) {
  if (!aside) {
    for (QDockWidget* dock : docks_aside_) dock->show();
    if (!docks_aside_.isEmpty()) docks_aside_.front()->raise();
    docks_aside_.clear();
    return;
  }
  for (QDockWidget* dock : docks_.mid(1)) {
    if (dock->isHidden() || dock->isFloating()) continue;
    // The one in front comes first.
    docks_aside_.insert(dock->visibleRegion().isEmpty() ? docks_aside_.size() : 0, dock);
  }
  for (QDockWidget* dock : docks_aside_) dock->hide();
}

void MainWindow::show_structure_dock() {
  if (!docks_aside_.isEmpty()) tabs_->setCurrentWidget(maps_);
  QDockWidget* dock = docks_.back();
  dock->show();
  dock->raise();
  if (dock->width() < width() / 3)
    resizeDocks({docks_.front(), dock},
                {std::max(docks_.front()->width(), docks_.front()->sizeHint().width()), width() / 3},
                Qt::Horizontal);
}

QDockWidget* MainWindow::add_dock(const QString& title, QWidget* pane, Qt::DockWidgetArea area) {
  auto* dock = new QDockWidget(title, this);
  dock->setObjectName(title + "Dock");
  dock->setWidget(pane);
  addDockWidget(area, dock);
  return dock;
}

void MainWindow::make_status_bar() {
  QLabel* readout = plain_label({}, this);
  readout->setObjectName("readout");
  device_ = plain_label("CPU", this);
  device_->setObjectName("device");
  device_->setToolTip("Where maps are enhanced.");
  device_->setContentsMargins(16, 0, 4, 0);
  auto* jobs = new JobsBar(workspace_->jobs, this);
  connect(jobs, &JobsBar::command_wanted, this,
          [this](const CommandPtr& command) { copy_command(*workspace_, command); });
  statusBar()->addWidget(jobs, 1);
  statusBar()->addPermanentWidget(readout);
  statusBar()->addPermanentWidget(device_);
  connect(maps_, &MapsPane::readout, readout, &QLabel::setText);
  connect(maps_, &MapsPane::device_used, device_, &QLabel::setText);
}

void MainWindow::follow_state() {
  const bool has_cells = !workspace_->experiment.project().sources.empty();
  if (has_cells && pages_->currentIndex() == 0) {
    pages_->setCurrentIndex(1);
    restoreState(dock_state_);
    if (!workspace_->view.settings().structures.shown.empty()) show_structure_dock();
    maps_->setFocus();
  }
  if (!has_cells && (pages_->currentIndex() == 1 || dock_state_.isEmpty())) {
    tabs_->setCurrentWidget(maps_);
    dock_state_ = saveState();
    pages_->setCurrentIndex(0);
    for (QDockWidget* dock : docks_) dock->hide();
  }
  for (QAction* action : need_cells_) action->setEnabled(has_cells);
  for (QAction* action : need_subject_) action->setEnabled(workspace_->view.subject() != nullptr);
  setWindowTitle(keeper_->file().empty() ? "HiCLens[*]" : shown(keeper_->file().stem()) + "[*] – HiCLens");
  setWindowModified(keeper_->has_unsaved_work());
}

void MainWindow::open(const QStringList& paths) {
  std::vector<std::string> inputs;
  for (const QString& path : paths) {
    const QString whole = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    if (whole.endsWith(to_qt(project_suffix), Qt::CaseInsensitive)) {
      keeper_->open(to_path(whole));
    } else if (is_named_like_structure(to_path(whole))) {
      open_structure(*workspace_, to_path(whole));
    } else if (workspace_->view.subject() && is_named_like_annotation(to_path(whole))) {
      add_user_track(*workspace_, to_path(whole));
    } else {
      inputs.push_back(to_path(whole));
    }
  }
  if (inputs.size() == 1) add_recent_file(shown(inputs.front()));
  if (!inputs.empty()) import_cells(*workspace_, this, inputs);
}

void MainWindow::offer_recovery() { keeper_->offer_recovery(); }

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (local_files(*event->mimeData()).isEmpty()) return;
  // Never a move, after which a file manager may delete the original.
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
  open(local_files(*event->mimeData()));
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  JobList& jobs = workspace_->jobs;
  if (may_close_ || (!jobs.is_writing() && !keeper_->has_unsaved_work())) {
    set_docks_aside(false);
    QSettings().setValue(geometry_key, saveGeometry());
    QSettings().setValue(docks_key, pages_->currentIndex() == 0 ? dock_state_ : saveState());
    jobs.cancel_all(JobList::Kind::writing);
    jobs.cancel_all(JobList::Kind::training);
    jobs.cancel_all(JobList::Kind::opening);
    return;
  }
  event->ignore();
  const auto save_and_close = [this] {
    keeper_->guard_unsaved_work([this] {
      may_close_ = true;
      QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
  };
  if (jobs.is_writing()) {
    ask(this, "A result is still being written. Stop it and quit?",
        {{"Stop and quit", save_and_close}, {"Keep working", {}}});
  } else {
    save_and_close();
  }
}

}  // namespace hiclens::ui
