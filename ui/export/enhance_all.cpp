#include "export/enhance_all.hpp"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QStorageInfo>

#include "base/files.hpp"
#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "forms/cell_choice.hpp"
#include "forms/form_dialog.hpp"
#include "import/import_flow.hpp"
#include "jobs/batch/batch.hpp"
#include "jobs/commands.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

namespace fs = std::filesystem;

std::function<Batch(const Job&)> batch_maker(Workspace& workspace, const ProjectResult& result) {
  return [&store = workspace.store, result, cohort = workspace.experiment.cohort(),
          cells = workspace.experiment.entries_of(result.cells)](const Job& job) {
    return enhancement(
        cells, result.output, {result.resolution},
        store.enhancer(result.recipe, job, find_method(result.recipe.method).many_cells ? cohort : nullptr));
  };
}

class EnhanceAllDialog final : public FormDialog {
 public:
  EnhanceAllDialog(Workspace& workspace, QWidget* parent)
      : FormDialog(parent, "Enhance all", "Start…"),
        workspace_(workspace),
        cells_(add("batchCells", "Cells", new CellChoice(workspace, this),
                   "Cells that fail the filters of the Cells tab are left out.")),
        resolution_(add("batchResolution", "Resolution", new QComboBox(this),
                        "Every cell is enhanced at this bin size.")),
        format_(add("batchFormat", "Save as", new QComboBox(this), "cooler, cooltools and hictk read both.")),
        estimate_(plain_label({}, this, true)),
        estimating_(workspace.workers) {
    setObjectName("enhanceAllDialog");
    list_resolutions(*resolution_, workspace.view.resolutions(), workspace.view.resolution());
    format_->addItems({"One file for all cells (.scool)", "A folder with one .cool a cell"});
    estimate_->setObjectName("estimate");
    estimate_->setMinimumHeight(3 * fontMetrics().height());
    add_wide(estimate_);
    add_wide(plain_label(
        "You can go on browsing meanwhile. A run that is cancelled keeps its finished cells, and resumes "
        "from the Results list. Enhanced values are predicted contacts: loop callers and differential "
        "tests need the raw counts.",
        this, true));
    for (const QComboBox* box : std::initializer_list<QComboBox*>{cells_, resolution_, format_})
      connect(box, &QComboBox::currentIndexChanged, this, &EnhanceAllDialog::estimate);
    connect(this, &QDialog::accepted, this, &EnhanceAllDialog::choose_destination);
    estimate();
  }

 private:
  [[nodiscard]] bool wants_scool() const { return format_->currentIndex() == 0; }

  [[nodiscard]] ProjectResult plan() const {
    return {wants_scool() ? "enhanced.scool" : "enhanced/", workspace_.view.settings().recipe,
            resolution_->currentData().toLongLong(), names_of(cells_->cells())};
  }

  void estimate() {
    accept_button()->setEnabled(false);
    estimating_.cancel();
    estimate_->setText(plan().cells.empty() ? "No cell passes the filters." : "Estimating time and disk…");
    if (plan().cells.empty()) return;
    // For a slow method the estimate itself takes a while, and need not be waited for.
    accept_button()->setEnabled(find_method(plan().recipe.method).published);
    estimating_.start(
        Priority::track,
        [make = batch_maker(workspace_, plan())](const Job& job) { return estimate_batch(make(job), job); },
        [this](const BatchEstimate& estimate) {
          peak_bytes_ = estimate.peak_bytes;
          std::string text = "With " + find_method(plan().recipe.method).label + " this takes about " +
                             format_duration(estimate.seconds) + " and " + format_bytes(estimate.bytes) +
                             " of disk";
          if (estimate.peak_bytes > estimate.bytes)
            text += " (" + format_bytes(estimate.peak_bytes) + " for a moment at the end)";
          estimate_->setText(to_qt(text + "."));
          accept_button()->setEnabled(true);
        },
        [this](const QString& failure) {
          estimate_->setText(failure);
          accept_button()->setEnabled(false);
        });
  }

  void choose_destination() {
    const auto start = [&workspace = workspace_, parent = parentWidget(), result = plan(),
                        needed = peak_bytes_](const fs::path& output) {
      ProjectResult placed = result;
      placed.output = output;
      const auto run = [&workspace, parent, placed] { run_enhancement(workspace, parent, placed); };
      const auto room = static_cast<double>(QStorageInfo(shown(output.parent_path())).bytesAvailable());
      if (room < 0 || room >= needed) {
        run();
        return;
      }
      ask(parent,
          to_qt("That disk has " + format_bytes(room) + " free, and this needs about " +
                format_bytes(needed) + "."),
          {{"Start anyway", run}, {"Cancel", {}}});
    };
    const QString name = to_qt("enhanced_" + plan().recipe.method + "_" + format_bp(plan().resolution))
                             .remove(' ')
                             .replace('.', '_');
    if (wants_scool()) {
      choose_output(parentWidget(), "Save the enhanced cells", name, ".scool",
                    [start](const QString& file) { start(to_path(file)); });
    } else {
      // A folder of its own, so that no file of the user's is replaced unasked.
      choose_folder(parentWidget(), "Choose where to make the folder " + name,
                    [start, name](const QString& folder) { start(to_path(folder) / to_path(name)); });
    }
  }

  Workspace& workspace_;
  CellChoice* cells_;
  QComboBox* resolution_;
  QComboBox* format_;
  QLabel* estimate_;
  double peak_bytes_ = 0;
  Request estimating_;
};

}  // namespace

void enhance_all(Workspace& workspace, QWidget* parent) { (new EnhanceAllDialog(workspace, parent))->open(); }

void run_enhancement(Workspace& workspace, QWidget* parent, const ProjectResult& result) {
  const std::size_t open_cells = workspace.experiment.entries_of(result.cells).size();
  if (open_cells < result.cells.size() || open_cells == 0) {
    show_message(parent, to_qt(about_file(result.output, "some of its cells are no longer open",
                                          "Open them again, or start a new run")));
    return;
  }
  workspace.experiment.record_result(result);
  const int id = workspace.jobs.add(
      "Enhance " + to_qt(counted(open_cells, "cell")), JobList::Kind::writing,
      [make = batch_maker(workspace, result), project = workspace.project()](const Job& job) {
        const Batch batch = make(job);
        require_not_inputs({batch.output}, project.inputs());
        return run_batch(batch, job);
      },
      [&workspace, parent, result](const BatchResult& outcome) {
        // Another project may have been opened meanwhile.
        if (std::ranges::count(workspace.experiment.project().results, result) > 0) {
          ProjectResult finished = result;
          finished.finished = true;
          workspace.experiment.record_result(finished);
        }
        emit workspace.jobs.reported(to_qt(outcome.describe(result.output)));
        show_problems(parent, outcome.problems);
      });
  workspace.jobs.set_command(
      id, batch_command(workspace.experiment.project(), result, *workspace.experiment.cohort()));
}

}  // namespace hiclens::ui
