#include "panes/cells/cells_pane.hpp"

#include "common/controls.hpp"
#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"
#include "import/label_dialog.hpp"
#include "model/workspace.hpp"
#include "panes/cells/decay_plot.hpp"

namespace hiclens::ui {

CellsPane::CellsPane(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      table_(new QTableView(this)),
      plot_(new DecayPlot(this)),
      count_(plain_label({}, this)) {
  table_->setObjectName("cellTable");
  table_->setModel(&workspace.table);
  table_->sortByColumn(-1, Qt::AscendingOrder);
  table_->setSortingEnabled(true);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setAlternatingRowColors(true);
  table_->setShowGrid(false);
  table_->setWordWrap(false);
  table_->setTextElideMode(Qt::ElideMiddle);
  table_->verticalHeader()->hide();
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  table_->horizontalHeader()->setHighlightSections(false);
  table_->horizontalHeader()->setResizeContentsPrecision(50);
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table_->horizontalHeader()->setMaximumSectionSize(20 * fontMetrics().height());
  table_->horizontalHeader()->setStretchLastSection(true);
  count_->setObjectName("cellCount");

  auto* splitter = new QSplitter(this);
  splitter->addWidget(table_);
  splitter->addWidget(plot_);
  splitter->setSizes({3000, 1000});
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(make_filters());
  layout->addWidget(splitter, 1);
  layout->addLayout(make_buttons());

  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &CellsPane::refresh);
  connect(&workspace.table, &CellTable::layoutChanged, this, &CellsPane::refresh);
  connect(&workspace.experiment, &Experiment::changed, this, &CellsPane::refresh);
  connect(table_, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
    workspace_.view.show(workspace_.table.cell_at(index.row()).name(), false);
    emit maps_requested();
  });
}

QBoxLayout* CellsPane::make_filters() {
  auto* row = new QHBoxLayout;
  const auto add_limit = [&](const QString& name, const QString& label, double most, double step) {
    auto* box = new QDoubleSpinBox(this);
    box->setObjectName(name);
    box->setDecimals(0);
    box->setRange(0, most);
    box->setSingleStep(step);
    box->setSpecialValueText("any");
    box->setKeyboardTracking(false);
    box->setMaximumWidth(7 * fontMetrics().height());
    box->setToolTip(
        "Cells that fail a filter are left out of groups and of “Enhance all”. Nothing is deleted.");
    row->addWidget(plain_label(label, this));
    row->addWidget(box);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this] {
      const CellFilter& filter = workspace_.experiment.project().filter;
      workspace_.experiment.set_filter({least_contacts_->value(), most_contacts_->value(),
                                        least_cis_->value() / 100, filter.excluded, filter.only_viewed});
    });
    return box;
  };
  least_contacts_ = add_limit("leastContacts", "Contacts from", 1e11, 10'000);
  most_contacts_ = add_limit("mostContacts", "to", 1e11, 100'000);
  least_cis_ = add_limit("leastCis", "   Cis at least", 100, 5);
  least_cis_->setSuffix("%");
  auto* reset = new QPushButton("Reset filters", this);
  reset->setObjectName("resetFilters");
  connect(reset, &QPushButton::clicked, this, [this] {
    workspace_.experiment.set_filter({.only_viewed = workspace_.experiment.project().filter.only_viewed});
  });
  auto* show_all = new QCheckBox("Show filtered cells", this);
  connect(show_all, &QCheckBox::toggled, &workspace_.table, &CellTable::set_shows_filtered);
  row->addWidget(reset);
  row->addWidget(show_all);
  row->addStretch();
  row->addWidget(count_);
  return row;
}

QBoxLayout* CellsPane::make_buttons() {
  auto* row = new QHBoxLayout;
  const auto add = [&](const QString& name, const QString& label, const QString& tooltip,
                       const std::function<void()>& action) {
    QPushButton* button = make_button(this, name, label, tooltip, action);
    row->addWidget(button);
    return button;
  };
  Experiment& experiment = workspace_.experiment;
  add("addLabels", "Add labels…", "Join cell types and batches from a CSV or TSV sheet.",
      [this] { choose_labels(workspace_, window()); });
  group_by_label_ = add("groupByLabel", "Group by label", "Make one group for each label.",
                        [&experiment] { experiment.add_groups(experiment.groups_by_label()); });
  row->addSpacing(24);
  need_selection_.push_back(add("groupSelection", "Group selected…", "Make a group of the selected cells.",
                                [this] { group_selection(); }));
  exclude_ = need_selection_.emplace_back(add("excludeSelection", "Exclude selected",
                                              "Filter these cells out, or take them back in.",
                                              [this] { toggle_exclusion(); }));
  need_selection_.push_back(add("closeSelection", "Close selected",
                                "Take these cells out of the project. Their files stay as they are.", [this] {
                                  const std::vector<std::string> names = selected_names();
                                  workspace_.experiment.remove_cells({names.begin(), names.end()});
                                }));
  row->addStretch();
  return row;
}

std::vector<std::string> CellsPane::selected_names() const {
  std::vector<std::string> names;
  for (const QModelIndex& index : table_->selectionModel()->selectedIndexes()) {
    if (index.column() == CellTable::name) names.push_back(workspace_.table.cell_at(index.row()).name());
  }
  return names;
}

void CellsPane::group_selection() {
  const std::vector<std::string> names = selected_names();
  auto* dialog = new FormDialog(window(), "Group " + to_qt(counted(names.size(), "cell")), "Make group");
  dialog->setObjectName("groupDialog");
  auto* name = dialog->add("groupName", "Name", new QLineEdit(dialog), "A name that no other group has.");
  const std::vector<CellGroup>& groups = workspace_.experiment.project().groups;
  connect(name, &QLineEdit::textChanged, dialog, [dialog, &groups](const QString& text) {
    const std::string wanted = text.trimmed().toStdString();
    dialog->accept_button()->setEnabled(!wanted.empty() &&
                                        std::ranges::count(groups, wanted, &CellGroup::name) == 0);
  });
  name->setText(QString("Group %1").arg(groups.size() + 1));
  name->selectAll();
  connect(dialog, &QDialog::accepted, this, [this, name, names] {
    workspace_.experiment.add_groups({{name->text().trimmed().toStdString(), names}});
  });
  dialog->open();
}

void CellsPane::toggle_exclusion() {
  CellFilter filter = workspace_.experiment.project().filter;
  const std::vector<std::string> names = selected_names();
  const bool takes_back =
      std::ranges::all_of(names, [&](const std::string& name) { return filter.names(name); });
  for (const std::string& name : names) {
    filter.only_viewed.erase(name);
    filter.excluded.erase(name);
    if (!takes_back) filter.excluded.insert(name);
  }
  workspace_.experiment.set_filter(filter);
}

void CellsPane::showEvent(QShowEvent* /*event*/) { refresh(); }

void CellsPane::refresh() {
  if (!isVisible()) return;
  const Experiment& experiment = workspace_.experiment;
  const CellFilter& filter = experiment.project().filter;
  for (const auto& [box, value] :
       {std::pair(least_contacts_, filter.least_contacts), std::pair(most_contacts_, filter.most_contacts),
        std::pair(least_cis_, 100 * filter.least_cis_share)}) {
    const QSignalBlocker quiet(box);
    box->setValue(value);
  }
  const auto passing = std::ranges::count_if(
      experiment.cells(), [&](const auto& cell) { return experiment.passes_filter(*cell); });
  count_->setText(
      to_qt(format_count(passing) + " of " + counted(experiment.cells().size(), "cell") + " pass"));

  const std::vector<std::string> names = selected_names();
  for (QPushButton* button : need_selection_) button->setEnabled(!names.empty());
  const auto is_excluded = [&](const std::string& name) { return filter.names(name); };
  exclude_->setText(!names.empty() && std::ranges::all_of(names, is_excluded) ? "Include selected"
                                                                              : "Exclude selected");
  group_by_label_->setEnabled(!experiment.project().labels.empty());

  DecayPlot::Cells listed;
  DecayPlot::Cells selected;
  for (int row = 0; row < workspace_.table.rowCount(); ++row) {
    const Subject& cell = workspace_.table.cell_at(row);
    if (!filter.only_viewed.contains(cell.name())) listed.push_back(&cell.summary);
  }
  for (const std::string& name : names) selected.push_back(&experiment.subject(name)->summary);
  plot_->show_cells(listed, selected);
}

}  // namespace hiclens::ui
