#pragma once

#include <QComboBox>

#include <string>
#include <vector>

#include "model/workspace.hpp"

namespace hiclens::ui {

/// A list of all cells, the selected cell, and each group. Cells that fail the filters are in none.
class CellChoice final : public QComboBox {
  Q_OBJECT

 public:
  CellChoice(Workspace& workspace, QWidget* parent);

  [[nodiscard]] std::vector<CellEntry> cells() const;

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  [[nodiscard]] std::vector<std::string> names_for(const QString& key) const;
  void list();

  Workspace& workspace_;
};

}  // namespace hiclens::ui
