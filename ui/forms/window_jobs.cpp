#include "forms/window_jobs.hpp"

#include <QWidget>

#include "base/files.hpp"
#include "common/prompts.hpp"
#include "common/qt_text.hpp"

namespace hiclens::ui {

RunHost window_host(MapStore& store, const StudyPtr& study, const Job& job) {
  return {.stage = [job](const std::string& /*title*/) { return job; }, .study = study, .store = &store};
}

void queue_job(Workspace& workspace, QWidget* parent, const QString& title, const AnyJob& job,
               const std::function<void()>& done) {
  struct Outcome {
    Report report;
    std::vector<ImportProblem> problems;
  };
  const AnyJob own = without_idle_fields(job);
  const StudyPtr study = workspace.study();
  const auto work = [&store = workspace.store, own, study](const Job& threads) {
    Outcome outcome;
    RunHost host = window_host(store, study, threads);
    host.report = [&](const ImportProblem& problem) { outcome.problems.push_back(problem); };
    outcome.report = run_job(own, host);
    return outcome;
  };
  const int id = workspace.jobs.add(parent, title, JobList::Kind::writing, work,
                                    [&workspace, parent, done](const Outcome& outcome) {
                                      if (done) done();
                                      emit workspace.jobs.reported(to_qt(outcome.report.outcome));
                                      show_problems(parent, outcome.problems);
                                    });
  workspace.jobs.set_command(id, command_for(own, *study));
}

void queue_output(Workspace& workspace, const std::filesystem::path& file, const CommandPtr& command,
                  const std::function<void(const Job&)>& write) {
  const auto work = [file, write, project = workspace.project()](const Job& job) {
    require_not_inputs({file}, project.inputs());
    const OutputHold hold = OutputHold::of_file(file);
    write(job);
    return "Wrote " + shown(file) + ".";
  };
  // It takes a moment, so it does not wait behind a batch.
  const int id =
      workspace.jobs.add(&workspace.jobs, "Save " + shown(file.filename()), JobList::Kind::opening, work,
                         [&workspace](const QString& report) { emit workspace.jobs.reported(report); });
  workspace.jobs.set_command(id, command);
}

void show_problems(QWidget* parent, const std::vector<ImportProblem>& problems) {
  if (problems.empty()) return;
  QString text = to_qt(problems.front().message);
  QStringList details;
  if (problems.size() > 1) {
    text = QString("%1 inputs could not be used. The first:\n\n%2").arg(problems.size()).arg(text);
    for (const ImportProblem& problem : problems) details.append(to_qt(problem.message));
  }
  show_message(parent, text, details.join("\n\n"));
}

}  // namespace hiclens::ui
