#pragma once

#include <QWidget>

#include "study/project/project_file.hpp"

class QCheckBox;
class QListView;
class QListWidget;

namespace hiclens::ui {

struct Workspace;

/// The lists of cells, groups and results. Choosing a cell or a group shows it, at the same locus.
class Sidebar : public QWidget {
  Q_OBJECT

 public:
  Sidebar(Workspace& workspace, QWidget* parent);

  /// Wide enough for the cells' names, within reason.
  [[nodiscard]] QSize sizeHint() const override;

  /// Shows the cell or group that many rows further down.
  void step(int rows);

 signals:
  void subject_chosen();
  /// Open it if it is finished, otherwise resume it.
  void result_chosen(const hiclens::SavedBatch& result);

 private:
  void show_cell(int row);
  void list_groups_and_results();
  void mark_subject();

  Workspace& workspace_;
  QListView* cells_;
  QWidget* groups_box_;
  QListWidget* groups_;
  QCheckBox* match_depth_;
  QWidget* results_box_;
  QListWidget* results_;
};

}  // namespace hiclens::ui
