#include "import/label_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include "common/prompts.hpp"
#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

using SheetPtr = std::shared_ptr<const LabelSheet>;

/// Beyond this, a column more likely holds measurements than types.
constexpr std::size_t most_likely_groups = 30;

class LabelDialog final : public FormDialog {
 public:
  LabelDialog(Workspace& workspace, QWidget* parent, SheetPtr sheet, LabelColumns likely)
      : FormDialog(parent, "Labels from " + shown(sheet->file.filename()), "Add labels"),
        workspace_(workspace),
        sheet_(std::move(sheet)),
        name_(add_column(
            "nameColumn", "Cell names", likely.name, false,
            "Folders, file suffixes and letter case do not matter. Whole words of a cell's name will do.")),
        label_(add_column("labelColumn", "Labels", likely.label, true, "Cell types, stages or clusters.")),
        batch_(add_column("batchColumn", "Batches", likely.batch, true, "Plates, donors or runs.")),
        make_groups_(add("makeGroups", "", new QCheckBox("Make a group for each label", this),
                         "A group shows its cells' summed map.")),
        report_(plain_label({}, this, true)),
        joining_(workspace.workers) {
    setObjectName("labelDialog");
    report_->setObjectName("labelReport");
    report_->setMinimumHeight(6 * fontMetrics().height());
    report_->setAlignment(Qt::AlignTop);
    add_wide(report_);
    connect(this, &QDialog::accepted, this, [this] {
      workspace_.experiment.set_labels(labels_);
      if (make_groups_->isChecked())
        workspace_.experiment.add_groups(workspace_.experiment.groups_by_label());
    });
    join();
  }

 private:
  QComboBox* add_column(const QString& name, const QString& label, int column, bool optional,
                        const QString& tooltip) {
    auto* box = add(name, label, new QComboBox(this), tooltip);
    if (optional) box->addItem("None", -1);
    for (int at = 0; const std::string& heading : sheet_->columns) box->addItem(to_qt(heading), at++);
    box->setCurrentIndex(box->findData(column));
    connect(box, &QComboBox::currentIndexChanged, this, &LabelDialog::join);
    return box;
  }

  void join() {
    accept_button()->setEnabled(false);
    const LabelColumns columns{name_->currentData().toInt(), label_->currentData().toInt(),
                               batch_->currentData().toInt()};
    joining_.start(
        Priority::view,
        [sheet = sheet_, columns, cells = workspace_.experiment.cell_names()](const Job&) {
          return join_labels(*sheet, columns, cells);
        },
        [this](LabelJoin join) {
          std::set<std::string> kinds;
          for (const auto& [cell, label] : join.labels) kinds.insert(label.label);
          kinds.erase("");
          report_->setText(
              to_qt(join.describe() + (sheet_->note.empty() ? "" : "\n" + sheet_->note) +
                    (kinds.empty() ? "" : "\nLabels: " + listed({kinds.begin(), kinds.end()}, 8) + ".")));
          make_groups_->setChecked(kinds.size() <= most_likely_groups);
          labels_ = std::move(join.labels);
          accept_button()->setEnabled(!labels_.empty());
        });
  }

  Workspace& workspace_;
  SheetPtr sheet_;
  QComboBox* name_;
  QComboBox* label_;
  QComboBox* batch_;
  QCheckBox* make_groups_;
  QLabel* report_;
  std::map<std::string, CellLabel> labels_;
  Request joining_;
};

}  // namespace

void add_labels(Workspace& workspace, QWidget* parent, const std::filesystem::path& file) {
  workspace.jobs.add(
      parent, "Read " + shown(file.filename()), JobList::Kind::opening,
      [file, cells = workspace.experiment.cell_names()](const Job&) {
        const auto sheet = std::make_shared<const LabelSheet>(read_label_sheet(file, cells));
        return std::pair(sheet, likely_columns(*sheet, cells));
      },
      [&workspace, parent](const std::pair<SheetPtr, LabelColumns>& read) {
        (new LabelDialog(workspace, parent, read.first, read.second))->open();
      });
}

void choose_labels(Workspace& workspace, QWidget* parent) {
  choose_file(parent, "Choose a label sheet",
              "Sheets (*.csv *.tsv *.txt *.xlsx *.pickle *.pkl);;All files (*)",
              [&workspace, parent](const QString& file) { add_labels(workspace, parent, to_path(file)); });
}

}  // namespace hiclens::ui
