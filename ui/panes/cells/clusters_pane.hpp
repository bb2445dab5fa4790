#pragma once

#include <QWidget>

#include <memory>
#include <string>
#include <vector>

#include "forms/job_pane.hpp"
#include "jobs/cluster/cell_clusters.hpp"
#include "jobs/cluster/cluster.hpp"
#include "queue/workers.hpp"

class QComboBox;
class QLabel;
class QListWidget;
class QPushButton;
class QSpinBox;
class QTableWidget;

namespace hiclens::ui {

class EmbeddingPlot;

/// The cells that pass the filters, embedded and clustered without their labels.
class ClustersPane : public JobPane<Cluster> {
  Q_OBJECT

 public:
  ClustersPane(Workspace& workspace, QWidget* parent);

 signals:
  void maps_requested();

 private:
  void show_result() override;
  QLayout* make_controls();
  QWidget* make_side();
  void embed_cells();

  void note_if_stale();
  void cluster();
  void show_clusters();
  void show_confusion();
  void redraw();
  [[nodiscard]] std::vector<std::string> members_of(int cluster) const;
  /// Makes a group of them unless there is one, and returns its name.
  std::string group_of(const std::string& name, const std::vector<std::string>& cells);
  void show_maps(const std::string& subject, bool is_group);

  QComboBox* values_;
  QSpinBox* count_;
  QComboBox* axes_;
  QComboBox* colour_;
  EmbeddingPlot* plot_;
  QLabel* notes_;
  QListWidget* groups_;
  QTableWidget* confusion_;
  QList<QWidget*> need_result_;

  std::shared_ptr<const CellClusters> clusters_;

  /// The names of the groups that lassos made.
  std::vector<std::string> encircled_;
  Request clustering_;
};

}  // namespace hiclens::ui
