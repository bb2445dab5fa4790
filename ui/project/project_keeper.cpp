#include "project/project_keeper.hpp"

#include <QSettings>
#include <QWidget>

#include "base/platform.hpp"
#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "forms/window_jobs.hpp"
#include "study/project/project_file.hpp"
#include "study/project_cells.hpp"

namespace hiclens::ui {
namespace {

namespace fs = std::filesystem;

constexpr int autosave_delay_ms = 1500;
constexpr qsizetype most_recent_files = 10;
constexpr auto recent_key = "recentFiles";

using ProjectAndMissing = std::pair<Project, std::vector<fs::path>>;

}  // namespace

QStringList recent_files() { return QSettings().value(recent_key).toStringList(); }

void add_recent_file(const QString& file) {
  QStringList files = recent_files();
  files.removeAll(file);
  files.prepend(file);
  QSettings().setValue(recent_key, files.mid(0, most_recent_files));
}

ProjectKeeper::ProjectKeeper(Workspace& workspace, QWidget* window)
    : workspace_(workspace),
      window_(window),
      autosave_(std::make_shared<Autosave>()),
      autosaving_(workspace.workers),
      searching_(workspace.workers),
      forgetting_(workspace.workers) {
  autosave_timer_.setSingleShot(true);
  autosave_timer_.setInterval(autosave_delay_ms);
  connect(&autosave_timer_, &QTimer::timeout, this, &ProjectKeeper::autosave);
  connect(&workspace.experiment, &Experiment::changed, this, &ProjectKeeper::note_change);
  // Moving about is kept for a recovery, but is not a change worth asking about.
  connect(&workspace.view, &ViewState::changed, this, [this] {
    const ProjectView& view = workspace_.view.settings();
    ProjectView arranged{.recipe = view.recipe,
                         .panels = view.panels,
                         .tracks = view.tracks,
                         .insulation_bins = view.insulation_bins,
                         .annotations = view.annotations,
                         .gc_file = view.gc_file,
                         .bookmarks = view.bookmarks,
                         .figure = view.figure,
                         .structures = {.shown = view.structures.shown}};
    if (std::exchange(arranged_, arranged) != arranged) note_change();
    if (!autosave_timer_.isActive()) autosave_timer_.start();
  });
}

ProjectKeeper::~ProjectKeeper() { autosave_->discard(); }

void ProjectKeeper::note_change() {
  ++changes_;
  emit state_changed();
}

void ProjectKeeper::forget_changes() {
  saved_changes_ = changes_;
  emit state_changed();
}

void ProjectKeeper::autosave() {
  if (workspace_.experiment.project().sources.empty()) return;
  if (autosaving_.is_running()) {
    autosave_timer_.start();
    return;
  }
  Project project = workspace_.project();
  project.saved_as = file_;
  autosaving_.start(
      Priority::track,
      [to = autosave_, project](const Job&) {
        to->write(project);
        return true;
      },
      [](bool) {},
      [this](const QString& failure) { emit workspace_.jobs.reported("Autosave failed. " + failure); });
}

void ProjectKeeper::offer_recovery() {
  searching_.start(
      Priority::view, [](const Job&) { return Autosave::find_abandoned(); },
      [this](const std::shared_ptr<Autosave>& found) {
        if (!found) return;
        ask(window_,
            "HiCLens did not close normally last time. Recover the cells, labels and groups that were open?",
            {{"Recover",
              [this, found] { guard_unsaved_work([this, found] { load(found->file(), found); }); }},
             {"Discard", [found] { found->discard(); }},
             {"Ask next time", {}}});
      });
}

bool ProjectKeeper::has_unsaved_work() const {
  const Project& project = workspace_.experiment.project();
  return is_modified() &&
         (!file_.empty() || !project.labels.empty() || !project.groups.empty() || !project.batches.empty() ||
          !project.results.empty() || project.filter != CellFilter() || !arranged_.bookmarks.empty() ||
          !arranged_.annotations.empty() || arranged_.panels != ProjectView().panels ||
          !arranged_.structures.shown.empty());
}

void ProjectKeeper::guard_unsaved_work(const std::function<void()>& proceed) {
  if (!has_unsaved_work()) {
    proceed();
    return;
  }
  ask(window_, "Save this project’s cells, groups, panels and results first?",
      {{"Save", [this, proceed] { save(proceed); }}, {"Don’t save", proceed}, {"Cancel", {}}});
}

void ProjectKeeper::start_new(const std::function<void()>& then) {
  guard_unsaved_work([this, then] {
    adopt({}, {}, {}, false);
    if (then) then();
  });
}

void ProjectKeeper::open(const fs::path& file) {
  guard_unsaved_work([this, file] { load(file, nullptr); });
}

void ProjectKeeper::load(const fs::path& file, const std::shared_ptr<Autosave>& recovered) {
  const QString title = recovered ? "Recover the project" : "Open " + shown(file.filename());
  const auto read_cells = [=, this](const Project& project, bool relocated) {
    workspace_.jobs.add(
        this, title, JobList::Kind::opening,
        [project](const Job& job) { return survey_project(project, job); },
        [=, this](Survey survey) {
          adopt(project, std::move(survey.cells), recovered ? project.saved_as : file,
                relocated || recovered);
          if (recovered) autosave_ = recovered;
          if (!recovered) add_recent_file(shown(file));
          show_problems(window_, survey.problems);
        });
  };
  workspace_.jobs.add(
      this, title, JobList::Kind::opening,
      [file](const Job&) {
        const Project project = read_project(file);
        return ProjectAndMissing(project, missing_inputs(project));
      },
      [=, this](const ProjectAndMissing& read) {
        find_missing(read.first, read.second,
                     [=](const Project& project) { read_cells(project, project != read.first); });
      });
}

void ProjectKeeper::find_missing(const Project& project, const std::vector<fs::path>& missing,
                                 const std::function<void(const Project&)>& then) {
  if (missing.empty()) {
    then(project);
    return;
  }
  const fs::path& lost = missing.front();
  const auto use = [=, this](const QString& found) {
    workspace_.jobs.add(
        this, "Look for moved files", JobList::Kind::opening,
        [=](const Job&) {
          Project moved = project;
          relocate(moved, lost, to_path(found));
          return ProjectAndMissing(moved, missing_inputs(moved));
        },
        [=, this](const ProjectAndMissing& now) { find_missing(now.first, now.second, then); });
  };
  const QString others =
      missing.size() > 1
          ? QString("\n\nNor are %1 more; they will be looked for beside it.").arg(missing.size() - 1)
          : "";
  ask(window_, shown(lost) + " is not where it was." + others,
      {{"Locate it…",
        [=, this] {
          choose_file(window_, "Where is " + shown(lost.filename()) + "?", "All files (*)", use);
        }},
       {"Open without, and keep in the project", [=] { then(project); }},
       {"Cancel", {}}});
}

void ProjectKeeper::adopt(const Project& project, std::vector<SurveyedCell> cells, const fs::path& file,
                          bool modified) {
  autosave_->discard();
  autosave_ = std::make_shared<Autosave>();
  if (!workspace_.experiment.cells().empty()) {
    const auto forget = [&store = workspace_.store](const Job& /*job*/) {
      store.clear();
      release_free_memory();
      return true;
    };
    forgetting_.start(Priority::track, forget, [](bool /*done*/) {});
  }
  Project own = project;
  own.saved_as.clear();
  workspace_.experiment.replace({std::move(own), std::move(cells)});
  workspace_.view.change([&](ProjectView& view) { view = project.view; });
  file_ = file;
  saved_changes_ = modified ? -1 : changes_;
  emit state_changed();
}

void ProjectKeeper::save(const std::function<void()>& then) {
  if (file_.empty()) {
    save_as(then);
  } else {
    write(file_, then);
  }
}

void ProjectKeeper::save_as(const std::function<void()>& then) {
  choose_output(window_, "Save the project", file_.empty() ? "project" : shown(file_.stem()),
                to_qt(project_suffix), [this, then](const QString& file) { write(to_path(file), then); });
}

void ProjectKeeper::write(const fs::path& file, const std::function<void()>& then) {
  workspace_.jobs.add(
      this, "Save " + shown(file.filename()), JobList::Kind::opening,
      [file, project = workspace_.project(), changes = changes_](const Job&) {
        write_project(file, project);
        return changes;
      },
      [=, this](int changes) {
        file_ = file;
        saved_changes_ = changes;
        add_recent_file(shown(file));
        emit workspace_.jobs.reported("Saved " + shown(file) + ".");
        emit state_changed();
        if (then) then();
      });
}

}  // namespace hiclens::ui
