#include "import/import_flow.hpp"

#include <QWidget>

#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "forms/window_jobs.hpp"
#include "import/example.hpp"
#include "import/import_dialog.hpp"
#include "import/label_dialog.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

QString title_of(const std::vector<std::string>& inputs) {
  return "Open " + (inputs.size() == 1 ? shown(std::filesystem::path(inputs.front()).filename())
                                       : to_qt(counted(inputs.size(), "file")));
}

void take_cells(Workspace& workspace, QWidget* parent, Bp resolution, FinishedImport finished) {
  Survey& survey = finished.survey;
  std::string report = "Opened " + counted(survey.cells.size(), "cell") + ": " + describe_import(survey);
  for (const std::string& note : finished.notes) report += "\n" + note;
  std::vector<std::string> other_files;
  std::set<std::string> unanswered;
  std::vector<ImportProblem> faults;
  for (const ImportProblem& problem : survey.problems) {
    if (problem.is_other_file) {
      other_files.push_back(problem.file.filename());
      continue;
    }
    faults.push_back(problem);
    if (problem.question) unanswered.insert(problem.file);
  }
  if (!other_files.empty()) report += "\nPassed over, as they hold no contacts: " + listed(other_files) + ".";
  if (!survey.cells.empty()) {
    // A result that was made from the example is shown beside it.
    if (!survey.cells.front().info.prediction) close_example(workspace);
    const std::string first = workspace.experiment.add_cells(finished.options, std::move(survey.cells));
    const bool is_only_viewed = workspace.experiment.project().filter.only_viewed.contains(first);
    const bool is_bulk = is_only_viewed && !workspace.experiment.subject(first)->info.prediction;
    workspace.view.change([&](ProjectView& view) {
      if (is_bulk && view.panels.size() < most_panels) {
        view.panels.push_back({{.subject = first}});
        view.shared_range = false;
        return;
      }
      view.subject = first;
      view.is_group = false;
      view.prefer_stored = true;
      if (resolution > 0) view.resolution = resolution;
    });
    if (is_only_viewed) {
      report.insert(0, std::string(is_bulk ? "Taken for a bulk map" : "Enhanced copies of open cells") +
                           ", and so left out of batches, clusters and imputation. ");
    }
    emit workspace.jobs.reported(to_qt(report));
    if (!finished.label_sheet.empty() && faults.empty()) add_labels(workspace, parent, finished.label_sheet);
  }
  if (unanswered.size() < faults.size() || faults.empty()) {
    show_problems(parent, faults);
    return;
  }
  ask(parent,
      to_qt(counted(unanswered.size(), "file") + " could not be opened in the same way.\n\n" +
            faults.front().message),
      {{"Open them…",
        [&workspace, parent, unanswered] {
          import_cells(workspace, parent, {unanswered.begin(), unanswered.end()});
        }},
       {"Leave them out", {}}});
}

void read_all(Workspace& workspace, QWidget* parent, const QString& title, const ImportPreview& preview,
              Bp resolution) {
  workspace.jobs.add(
      parent, title, JobList::Kind::opening,
      [preview](const Job& job) { return finish_import(preview, job); },
      [=, &workspace](FinishedImport finished) {
        take_cells(workspace, parent, resolution, std::move(finished));
      });
}

void review(Workspace& workspace, QWidget* parent, const std::vector<std::string>& inputs,
            ImportPreview preview) {
  const std::vector<ImportProblem>& problems = preview.catalog.problems;
  const bool is_one_other_file =
      preview.catalog.cells.empty() && problems.size() == 1 && problems.front().holds_no_contacts;
  const bool has_cells = !workspace.experiment.cells().empty();
  // The user may know which of its columns are the loci.
  const bool is_unknown_table = is_one_other_file && !has_cells && preview.table.columns.size() >= 4;
  if (preview.needs_review() || is_unknown_table) {
    auto* dialog = new ImportDialog(workspace.workers, parent, inputs, std::move(preview));
    dialog->setWindowTitle(title_of(inputs));
    QObject::connect(dialog, &QDialog::accepted, parent, [=, &workspace] {
      read_all(workspace, parent, title_of(inputs), dialog->preview(), dialog->resolution());
    });
    dialog->open();
  } else if (!preview.catalog.cells.empty()) {
    read_all(workspace, parent, title_of(inputs), preview, 0);
  } else if (is_one_other_file && has_cells &&
             (!preview.table.rows.empty() || is_named_like_sheet(problems.front().file))) {
    add_labels(workspace, parent, problems.front().file);
  } else {
    show_problems(parent, problems);
  }
}

}  // namespace

void import_cells(Workspace& workspace, QWidget* parent, const std::vector<std::string>& inputs) {
  workspace.jobs.add(
      parent, title_of(inputs), JobList::Kind::opening,
      [inputs](const Job& job) { return preview_import(inputs, {}, job); },
      [=, &workspace](ImportPreview preview) { review(workspace, parent, inputs, std::move(preview)); });
}

}  // namespace hiclens::ui
