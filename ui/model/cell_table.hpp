#pragma once

#include <QSortFilterProxyModel>

#include "model/experiment.hpp"

namespace hiclens::ui {

class CellRows;

/// The experiment's cells as rows, sorted, searched and filtered. The list and the table share it.
class CellTable : public QSortFilterProxyModel {
  Q_OBJECT

 public:
  /// A label sheet's other columns follow these.
  enum Column : std::uint8_t {
    name,
    label,
    batch,
    contacts,
    cis,
    short_range,
    long_range,
    mitotic,
    dropped,
    column_count
  };

  explicit CellTable(const Experiment& experiment);

  [[nodiscard]] const Subject& cell_at(int row) const;
  /// Not valid if the cell is hidden.
  [[nodiscard]] QModelIndex index_of(const std::string& cell) const;

  /// Keeps the cells whose name, label or batch holds `text`.
  void set_search(const QString& text);
  /// Also lists the cells that the filter leaves out, greyed.
  void set_shows_filtered(bool shows);

 protected:
  [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;
  [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override;

 private:
  const Experiment& experiment_;
  CellRows* rows_;
  QString search_;
  bool shows_filtered_ = false;
};

}  // namespace hiclens::ui
