#include "export/project_figure.hpp"

#include "base/files.hpp"
#include "maps/map_canvas.hpp"
#include "model/descriptions.hpp"
#include "plot/figure_file.hpp"
#include "study/project/project_file.hpp"
#include "study/project_cells.hpp"

namespace hiclens::ui {

QString export_project_figure(const std::filesystem::path& project_file,
                              const std::filesystem::path& output) {
  const Project project = read_project(project_file);
  require_not_inputs({output}, project.inputs());
  const OutputHold hold = OutputHold::of_file(output);
  Workspace workspace;
  {
    Scheduler scheduler;
    Survey survey = survey_project(project, Job(scheduler));
    if (!survey.problems.empty()) survey.problems.front().rethrow();
    workspace.experiment.replace({project, std::move(survey.cells)});
  }
  workspace.view.change([&](ProjectView& view) { view = project.view; });
  if (!workspace.view.subject())
    refuse_file(project_file, "no cell is selected in it", "Open it, choose a cell, and save it again");

  MapCanvas canvas(workspace, nullptr, within_limits(project.view.figure));
  while (canvas.is_busy()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  if (const QStringList failures = canvas.failures(); !failures.isEmpty()) {
    throw UserError(project_file.string() + ": " + failures.join(' ').toStdString());
  }
  Figure(canvas).save(output);
  return methods_paragraph(workspace.view, workspace.experiment) + canvas.further_methods();
}

}  // namespace hiclens::ui
