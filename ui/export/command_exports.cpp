#include "export/command_exports.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDateTime>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QStandardPaths>

#include "base/installation.hpp"
#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "forms/cell_choice.hpp"
#include "forms/form_dialog.hpp"
#include "jobs/cluster/cluster.hpp"
#include "jobs/workflow/workflow.hpp"
#include "model/workspace.hpp"
#include "study/project/project_file.hpp"

namespace hiclens::ui {
namespace {

namespace fs = std::filesystem;

QString time_stamp(const char* format) { return QDateTime::currentDateTime().toString(format); }

QSpinBox* number_box(QWidget* parent, int least, int most, int value) {
  auto* box = new QSpinBox(parent);
  box->setRange(least, most);
  box->setValue(value);
  return box;
}

void write_run(Workspace& workspace, QWidget* parent, const ClusterRun& run, const fs::path& folder) {
  workspace.jobs.add(
      parent, "Prepare the run", JobList::Kind::opening,
      [=, study = workspace.study()](const Job& /*job*/) {
        write_cluster_run(folder, *study, run);
        return "The run is ready in " + folder.string() +
               ". On the cluster, in that folder, start it with:\n\nsnakemake --slurm --jobs 50\n\nFrom "
               "Snakemake 8 on, write --executor slurm for --slurm. The result is enhanced.scool.";
      },
      [parent](const std::string& report) { inform(parent, to_qt(report)); });
}

}  // namespace

void copy_command(Workspace& workspace, const CommandPtr& command) {
  const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/commands";
  workspace.jobs.add(
      &workspace.jobs, "Copy the command", JobList::Kind::opening,
      [=, file = to_path(folder + time_stamp("/yyyyMMdd-hhmmss-zzz") + ".hiclens")](const Job& /*job*/) {
        QDir().mkpath(folder);
        if (command->cells) write_project(file, *command->cells);
        return to_qt(command->line(program_folder(), file));
      },
      [&workspace](const QString& line) {
        QApplication::clipboard()->setText(line);
        emit workspace.jobs.reported("Copied: " + line);
      });
}

void prepare_cluster_run(Workspace& workspace, QWidget* parent) {
  const Recipe recipe = workspace.view.settings().recipe;
  const ClusterRun usual;
  auto* dialog = new FormDialog(parent, "Run on a cluster", "Write the run…");
  auto* cells = dialog->add("clusterCells", "Cells", new CellChoice(workspace, dialog),
                            "Of those that pass the filters.");
  auto* resolution = dialog->add("clusterResolution", "Resolution", new QComboBox(dialog),
                                 "Every cell is enhanced at this bin size.");
  list_resolutions(*resolution, workspace.view.resolutions(), workspace.view.resolution());
  auto* per_job =
      dialog->add("cellsPerJob", "Cells a job", number_box(dialog, 1, 100'000, usual.cells_per_job),
                  "A job that fails is repeated alone.");
  auto* threads = dialog->add("clusterThreads", "Cores a job", number_box(dialog, 1, 256, usual.threads),
                              "What each job asks for.");
  auto* memory = dialog->add("clusterMemory", "Memory a job",
                             number_box(dialog, 1, 2000, usual.memory_mb / 1000), "What each job asks for.");
  memory->setSuffix(" GB");
  auto* clusters = dialog->add("clusterCount", "Sort the cells into",
                               number_box(dialog, 1, Cluster::most_clusters, 1), "By their enhanced maps.");
  clusters->setSuffix(" clusters");
  clusters->setSpecialValueText("No clusters");
  auto* program = dialog->add("clusterProgram", "hiclens-cli there",
                              new QLineEdit(shown(program_folder() / "hiclens-cli"), dialog),
                              "Where the program is on the cluster.");
  dialog->add_wide(
      plain_label("This writes a folder with a Snakemake workflow that enhances the cells with " +
                      to_qt(find_method(recipe.method).label) +
                      (find_method(recipe.method).many_cells ? ", drawing on those cells only" : "") +
                      ". The cluster must be able to read the cells’ files.",
                  dialog, true));
  dialog->accept_button()->setEnabled(!workspace.experiment.cohort()->cells().empty());
  QObject::connect(dialog, &QDialog::accepted, parent, [=, &workspace] {
    const ClusterRun run{.cells = names_of(cells->cells()),
                         .recipe = recipe,
                         .resolution = resolution->currentData().toLongLong(),
                         .program = to_path(program->text().trimmed()),
                         .cells_per_job = per_job->value(),
                         .threads = threads->value(),
                         .memory_mb = 1000 * memory->value(),
                         .clusters = clusters->value() > 1 ? clusters->value() : 0};
    choose_folder(parent, "Choose where to make the run’s folder", [=, &workspace](const QString& folder) {
      write_run(workspace, parent, run, to_path(folder + "/hiclens_run_" + time_stamp("yyyyMMdd_hhmmss")));
    });
  });
  dialog->open();
}

}  // namespace hiclens::ui
