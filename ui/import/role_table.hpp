#pragma once

#include <QTableWidget>

#include "io/text/table_layout.hpp"

namespace hiclens::ui {

/// A table's first rows, with a list of roles above each column.
class RoleTable : public QTableWidget {
  Q_OBJECT

 public:
  explicit RoleTable(QWidget* parent);

  void show_table(const TableLayout& table);
  /// Empty until the user changes one.
  [[nodiscard]] const std::vector<Role>& chosen_roles() const { return chosen_; }

 signals:
  void roles_changed();

 private:
  [[nodiscard]] QWidget* make_role_list(int column);
  void choose(int column, Role role);

  std::vector<Role> shown_;
  std::vector<Role> chosen_;
};

}  // namespace hiclens::ui
