#pragma once

#include <QWidget>

#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "forms/window_jobs.hpp"

namespace hiclens::ui {

/// A pane that runs one analysis and shows its result. The result is kept in the study, and comes back when
/// the project is opened.
template <typename Analysis>
class JobPane : public QWidget {
 protected:
  using Result = Analysis::Result;
  using ResultPtr = std::shared_ptr<const Result>;

  JobPane(Workspace& workspace, QWidget* parent)
      : QWidget(parent), workspace_(workspace), restoring_(workspace.workers) {
    connect(&workspace.experiment, &Experiment::replaced, this, [this] { restore_result(); });
  }

  /// Called when there is another result, or none.
  virtual void show_result() = 0;

  [[nodiscard]] Workspace& workspace() const { return workspace_; }
  /// Null if there is none.
  [[nodiscard]] const ResultPtr& result() const { return found_.result; }
  /// The one that gave the result.
  [[nodiscard]] const Analysis& job() const { return found_.job; }
  /// A sentence for a saved result that no longer fits the project; otherwise empty.
  [[nodiscard]] QString stale_note() const {
    return result() && !found_.study ? " The cells or settings have changed since this was computed." : "";
  }

  /// Takes the place of one that is still running. Its outputs serve only the copied command.
  void start(const QString& title, const Analysis& job) {
    const AnyJob whole = without_idle_fields(job);
    const StudyPtr study = workspace_.study();
    const auto work = [&store = workspace_.store, own = without_outputs(whole), study](const Job& threads) {
      Run run(own, window_host(store, study, threads));
      const auto& analysis = run.job().template as<Analysis>();
      const auto result = std::make_shared<const Result>(analysis.compute(run));
      return Finding{analysis, result, study, saved_result(analysis, *result, *study)};
    };
    restoring_.cancel();
    workspace_.jobs.cancel(running_);
    running_ = workspace_.jobs.add(this, title, JobList::Kind::opening, work, [this](const Finding& found) {
      found_ = found;
      keep();
      show_result();
    });
    workspace_.jobs.set_command(running_, command_for(whole, *study));
  }

  /// For a change of an option that the result does not depend on.
  void amend(const Analysis& job) {
    found_.job = job;
    found_.saved.job = saved(job);
    if (found_.study) found_.saved.key = result_key(job, *found_.study);
    keep();
  }

  /// Asks for a file, suggesting `name`, and writes the result there as the job's `output`.
  void export_table(const QString& name, std::filesystem::path Analysis::* output) {
    choose_output(window(), "Save the table", name, ".tsv",
                  [&workspace = workspace_, found = found_, output](const QString& file) {
                    Analysis job = found.job;
                    job.*output = to_path(file);
                    const StudyPtr study = found.study ? found.study : workspace.study();
                    const auto write = [&store = workspace.store, job, study,
                                        result = found.result](const Job& threads) {
                      Run run(without_outputs(job), window_host(store, study, threads));
                      job.write(*result, run);
                    };
                    queue_output(workspace, job.*output, found.study ? command_for(job, *study) : nullptr,
                                 write);
                  });
  }

 private:
  struct Finding {
    Analysis job;
    ResultPtr result;
    /// As it was computed on; null if that is no longer known.
    StudyPtr study;
    SavedResult saved;
  };

  void keep() { workspace_.experiment.keep_results(Analysis::name.command, {found_.saved}); }

  void restore_result() {
    workspace_.jobs.cancel(running_);
    restoring_.cancel();
    found_ = {};
    show_result();
    for (const SavedResult& kept : workspace_.experiment.project().results) {
      if (kept.job.command != Analysis::name.command) continue;
      const auto read = [kept, study = std::make_shared<const Study>(workspace_.experiment.study())](
                            const Job& /*threads*/) {
        const auto job = restored<Analysis>(kept.job);
        return Finding{job, std::make_shared<const Result>(Analysis::restored(*kept.value)),
                       result_key(job, *study) == kept.key ? study : nullptr, kept};
      };
      const auto show = [this](const Finding& found) {
        found_ = found;
        show_result();
      };
      restoring_.start(Priority::track, read, show,
                       [this](const QString& failure) { emit workspace_.jobs.reported(failure); });
    }
  }

  Workspace& workspace_;
  Finding found_;
  int running_ = -1;
  Request restoring_;
};

}  // namespace hiclens::ui
