#include "panes/cells/sidebar.hpp"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <ranges>

#include "common/qt_text.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

void stack(QWidget* box, const QString& title, std::initializer_list<QWidget*> parts) {
  auto* layout = new QVBoxLayout(box);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  if (!title.isEmpty()) layout->addWidget(heading_label(title, box));
  for (QWidget* part : parts) layout->addWidget(part);
}

}  // namespace

Sidebar::Sidebar(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      cells_(new QListView(this)),
      groups_box_(new QWidget(this)),
      groups_(new QListWidget(this)),
      match_depth_(new QCheckBox("Match depths", this)),
      results_box_(new QWidget(this)),
      results_(new QListWidget(this)) {
  auto* search = new QLineEdit(this);
  search->setObjectName("search");
  search->setPlaceholderText("Search names and labels");
  search->setClearButtonEnabled(true);
  cells_->setObjectName("cellList");
  cells_->setModel(&workspace.table);
  groups_->setObjectName("groupList");
  results_->setObjectName("resultList");
  for (QListView* list : std::initializer_list<QListView*>{cells_, groups_, results_}) {
    list->setUniformItemSizes(true);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  }
  results_->setMaximumHeight(5 * fontMetrics().height());
  match_depth_->setObjectName("matchDepth");
  match_depth_->setToolTip(
      "Thin every group's map at random to the depth of the shallowest, so that they compare fairly.");
  auto* remove = new QPushButton("Remove group", this);
  remove->setToolTip("Its cells stay open.");

  auto* cells_box = new QWidget(this);
  stack(cells_box, {}, {search, cells_});
  stack(groups_box_, "Groups", {groups_, match_depth_, remove});
  stack(results_box_, "Results", {results_});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 2, 0, 0);
  layout->addWidget(cells_box, 5);
  layout->addWidget(groups_box_, 2);
  layout->addWidget(results_box_);

  Experiment& experiment = workspace.experiment;
  connect(search, &QLineEdit::textChanged, &workspace.table, &CellTable::set_search);
  connect(cells_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [this](const QItemSelection& chosen) {
            if (!chosen.isEmpty()) show_cell(chosen.front().top());
          });
  connect(groups_, &QListWidget::itemSelectionChanged, this, [this, remove] {
    const auto chosen = groups_->selectedItems();
    remove->setEnabled(!chosen.isEmpty());
    if (!chosen.isEmpty())
      workspace_.view.show(workspace_.experiment.project().groups[groups_->row(chosen.front())].name, true);
  });
  remove->setEnabled(false);
  for (const QListView* list : std::initializer_list<QListView*>{cells_, groups_})
    connect(list, &QListView::clicked, this, &Sidebar::subject_chosen);
  connect(remove, &QPushButton::clicked, this,
          [this] { workspace_.experiment.remove_group(workspace_.view.settings().subject); });
  connect(match_depth_, &QCheckBox::clicked, &experiment, &Experiment::set_match_depth);
  connect(results_, &QListWidget::activated, this, [this](const QModelIndex& index) {
    emit result_chosen(SavedBatch(workspace_.experiment.project().batches[index.row()]));
  });
  connect(&experiment, &Experiment::changed, this, &Sidebar::list_groups_and_results);
  connect(&workspace.view, &ViewState::changed, this, &Sidebar::mark_subject);
  connect(&workspace.table, &CellTable::layoutChanged, this, &Sidebar::mark_subject);
  list_groups_and_results();
}

QSize Sidebar::sizeHint() const {
  const int line = fontMetrics().height();
  int width = 12 * line;
  for (const SubjectPtr& cell : workspace_.experiment.cells() | std::views::take(200))
    width = std::max(width, fontMetrics().horizontalAdvance(to_qt(cell->name())) + (5 * line / 2));
  return {std::min(width, 18 * line), 30 * line};
}

void Sidebar::show_cell(int row) {
  const CellTable& table = workspace_.table;
  const ProjectView& view = workspace_.view.settings();
  if (view.is_group || view.subject != table.cell_at(row).name())
    workspace_.view.show(table.cell_at(row).name(), false);
  if (row + 1 < table.rowCount()) workspace_.view.prefetch(table.cell_at(row + 1).name());
}

void Sidebar::step(int rows) {
  QListView* list = workspace_.view.settings().is_group ? groups_ : cells_;
  const QModelIndex next = list->model()->index(list->currentIndex().row() + rows, 0);
  if (next.isValid()) list->setCurrentIndex(next);
}

void Sidebar::list_groups_and_results() {
  const Project& project = workspace_.experiment.project();
  {
    const QSignalBlocker quiet(groups_);
    groups_->clear();
  }
  for (const CellGroup& group : project.groups) {
    const std::size_t passing = workspace_.experiment.passing(group.cells).size();
    const QString size = passing == group.cells.size()
                             ? QString::number(passing)
                             : QString("%1 of %2").arg(passing).arg(group.cells.size());
    groups_->addItem(QString("%1 (%2)").arg(to_qt(group.name), size));
  }
  match_depth_->setChecked(project.match_depth);
  groups_box_->setVisible(!project.groups.empty());

  results_->clear();
  for (const SavedBatch& result : project.batches) {
    auto* item = new QListWidgetItem(
        shown(result.output().filename()) + (result.finished ? "" : " (unfinished)"), results_);
    item->setToolTip(
        plain_tooltip(shown(result.output()) +
                      (result.finished ? "\nDouble-click to open it." : "\nDouble-click to resume it.")));
  }
  results_box_->setVisible(!project.batches.empty());
  mark_subject();
}

void Sidebar::mark_subject() {
  const ProjectView& view = workspace_.view.settings();
  const auto mark = [](QListView* list, const QModelIndex& index) {
    if (!index.isValid()) {
      list->clearSelection();
    } else if (!list->selectionModel()->isSelected(index)) {
      list->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    }
  };
  const std::vector<CellGroup>& groups = workspace_.experiment.project().groups;
  const auto row =
      static_cast<int>(std::ranges::find(groups, view.subject, &CellGroup::name) - groups.begin());
  mark(cells_, view.is_group ? QModelIndex() : workspace_.table.index_of(view.subject));
  mark(groups_, view.is_group && row < std::ssize(groups) ? groups_->model()->index(row, 0) : QModelIndex());
}

}  // namespace hiclens::ui
