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
#include "forms/window_jobs.hpp"
#include "jobs/batch/batch.hpp"
#include "jobs/declare/command.hpp"
#include "jobs/maps/enhance.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

namespace fs = std::filesystem;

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

  [[nodiscard]] Enhance plan() const {
    Enhance job;
    job.cells = names_of(cells_->cells());
    job.choice.resolution = resolution_->currentData().toLongLong();
    job.recipe = workspace_.view.settings().recipe;
    return without_idle_fields(job).as<Enhance>();
  }

  void estimate() {
    accept_button()->setEnabled(false);
    estimating_.cancel();
    estimate_->setText(plan().cells.empty() ? "No cell passes the filters." : "Estimating time and disk…");
    if (plan().cells.empty()) return;
    // For a slow method the estimate itself takes a while, and need not be waited for.
    accept_button()->setEnabled(find_method(plan().recipe.method).is_published());
    estimating_.start(
        Priority::track,
        [&store = workspace_.store, study = workspace_.study(), job = plan(),
         as_scool = wants_scool()](const Job& threads) {
          Run run(job, window_host(store, study, threads));
          Batch batch = job.batch(run);
          batch.output = as_scool ? "enhanced.scool" : "enhanced";
          return estimate_batch(batch, threads);
        },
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
    const auto start = [&workspace = workspace_, parent = parentWidget(), job = plan(),
                        needed = peak_bytes_](const fs::path& output) {
      Enhance placed = job;
      placed.output = output;
      const auto run = [&workspace, parent, placed] { run_enhancement(workspace, parent, {saved(placed)}); };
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
    const QString name = to_qt("enhanced_" + plan().recipe.method + "_" + format_bp(plan().choice.resolution))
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

void run_enhancement(Workspace& workspace, QWidget* parent, const SavedBatch& batch) {
  Enhance job;
  try {
    job = restored<Enhance>(batch.job);
  } catch (const UserError& error) {
    show_message(parent, to_qt(error.what()));
    return;
  }
  const std::size_t open_cells = workspace.experiment.entries_of(job.cells).size();
  if (open_cells < job.cells.size() || open_cells == 0) {
    show_message(parent, to_qt(about_file(job.output, "some of its cells are no longer open",
                                          "Open them again, or start a new run")));
    return;
  }
  workspace.experiment.record_batch(batch);
  queue_job(workspace, parent, "Enhance " + to_qt(counted(open_cells, "cell")), job, [&workspace, batch] {
    // Another project may have been opened meanwhile.
    if (std::ranges::count(workspace.experiment.project().batches, batch) > 0)
      workspace.experiment.record_batch({batch.job, true});
  });
}

}  // namespace hiclens::ui
