#pragma once

#include <QWidget>

#include <memory>
#include <string>
#include <vector>

#include "jobs/cluster/cell_clusters.hpp"
#include "queue/workers.hpp"

class QComboBox;
class QLabel;
class QListWidget;
class QPushButton;
class QSpinBox;
class QTableWidget;

namespace hiclens::ui {

class EmbeddingPlot;
struct Workspace;

/// The cells that pass the filters, embedded and clustered without their labels.
class ClustersPane : public QWidget {
  Q_OBJECT

 public:
  ClustersPane(Workspace& workspace, QWidget* parent);

 signals:
  void maps_requested();

 private:
  QLayout* make_controls();
  QWidget* make_side();
  void embed_cells();
  /// Null clears the pane.
  void take_cells(const std::shared_ptr<const EmbeddedCells>& cells);
  void note_if_stale();
  void cluster();
  void show_clusters();
  void show_confusion();
  void redraw();
  [[nodiscard]] std::vector<std::string> members_of(int cluster) const;
  /// Makes a group of them unless there is one, and returns its name.
  std::string group_of(const std::string& name, const std::vector<std::string>& cells);
  void show_maps(const std::string& subject, bool is_group);

  Workspace& workspace_;
  QComboBox* values_;
  QSpinBox* count_;
  QComboBox* axes_;
  QComboBox* colour_;
  EmbeddingPlot* plot_;
  QLabel* notes_;
  QListWidget* groups_;
  QTableWidget* confusion_;
  QList<QWidget*> need_result_;
  EmbeddingRequest request_;
  std::shared_ptr<const EmbeddedCells> cells_;
  std::shared_ptr<const CellClusters> clusters_;
  int job_ = -1;
  /// The names of the groups that lassos made.
  std::vector<std::string> encircled_;
  Request clustering_;
};

}  // namespace hiclens::ui
