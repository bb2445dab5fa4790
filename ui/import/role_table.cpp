#include "import/role_table.hpp"

#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>

#include "common/controls.hpp"
#include "io/text_stream.hpp"

namespace hiclens::ui {
namespace {

constexpr int rows_shown = 4;
/// A matrix, or a table with a column for each cell, has thousands.
constexpr int most_columns = 40;

bool may_repeat(Role role) {
  return role == Role::unused || role == Role::cell || role == Role::cell_count || role == Role::strand ||
         role == Role::quality || role == Role::phase_probability;
}

}  // namespace

RoleTable::RoleTable(QWidget* parent) : QTableWidget(parent) {
  setObjectName("roleTable");
  setEditTriggers(NoEditTriggers);
  setSelectionMode(NoSelection);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollMode(ScrollPerPixel);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  verticalHeader()->hide();
  const int row_height = fontMetrics().height() + 10;
  verticalHeader()->setDefaultSectionSize(row_height);
  horizontalHeader()->setMaximumSectionSize(12 * fontMetrics().height());
  horizontalHeader()->setSectionsClickable(false);
  setFixedHeight(((rows_shown + 2) * row_height) + horizontalScrollBar()->sizeHint().height() + 4);
}

QWidget* RoleTable::make_role_list(int column) {
  auto* list = named(new QComboBox(this), QString("role%1").arg(column + 1), "What this column is read as.");
  for (const RoleName& role : role_names)
    list->addItem(to_qt(std::string(role.label)), static_cast<int>(role.role));
  list->setCurrentIndex(list->findData(static_cast<int>(shown_[column])));
  list->setMaxVisibleItems(list->count());
  // As narrow as its choice, so that more columns are in view.
  list->setFixedWidth(fontMetrics().horizontalAdvance(list->currentText()) + (2 * fontMetrics().height()) +
                      4);
  list->view()->setMinimumWidth(list->view()->sizeHintForColumn(0) + 8);
  connect(list, &QComboBox::activated, this,
          [this, list, column] { choose(column, static_cast<Role>(list->currentData().toInt())); });
  return list;
}

void RoleTable::choose(int column, Role role) {
  if (!may_repeat(role)) std::ranges::replace(shown_, role, Role::unused);
  shown_[column] = role;
  chosen_ = shown_;
  emit roles_changed();
}

void RoleTable::show_table(const TableLayout& table) {
  const int scrolled = horizontalScrollBar()->value();
  clear();
  shown_ = table.roles();
  const int rows = std::min(rows_shown, static_cast<int>(table.rows.size()));
  const std::size_t widest = table.rows.empty() ? 0 : std::max(shown_.size(), table.rows.front().size());
  shown_.resize(widest);
  const int first_row = table.matrix_labels ? 0 : 1;
  setRowCount(first_row + rows);
  setColumnCount(std::min(static_cast<int>(widest), most_columns));
  for (int column = 0; column < columnCount(); ++column) {
    const bool is_named = column < std::ssize(table.columns) && !table.columns[column].name.empty();
    setHorizontalHeaderItem(column, new QTableWidgetItem(is_named ? to_qt(excerpt(table.columns[column].name))
                                                                  : QString::number(column + 1)));
    if (!table.matrix_labels) setCellWidget(0, column, make_role_list(column));
    for (int row = 0; row < rows; ++row) {
      auto* field = new QTableWidgetItem(
          column < std::ssize(table.rows[row]) ? to_qt(excerpt(table.rows[row][column])) : "");
      if (!table.matrix_labels && shown_[column] == Role::unused)
        field->setForeground(palette().placeholderText());
      setItem(first_row + row, column, field);
    }
  }
  resizeColumnsToContents();
  for (int column = 0; !table.matrix_labels && column < columnCount(); ++column)
    cellWidget(0, column)->setFixedWidth(columnWidth(column));
  horizontalScrollBar()->setValue(scrolled);
}

}  // namespace hiclens::ui
