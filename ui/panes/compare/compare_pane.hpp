#pragma once

#include <QWidget>

#include <memory>

#include "forms/job_pane.hpp"
#include "jobs/compare_groups/compare_groups.hpp"
#include "jobs/declare/command.hpp"

class QComboBox;
class QLabel;
class QPushButton;
class QTableView;

namespace hiclens::ui {

class ComparisonPlot;

/// Two groups on the chromosome in view, at matched depth.
class ComparePane : public JobPane<CompareGroups> {
  Q_OBJECT

 public:
  ComparePane(Workspace& workspace, QWidget* parent);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void show_result() override;
  QPushButton* make_export_button();
  void list_choices();
  void list_chromosomes();
  void compare();

  std::array<QComboBox*, 2> groups_;
  QComboBox* chromosome_;
  QComboBox* method_;
  QComboBox* sites_;
  QPushButton* compare_;
  QAction* pile_ups_ = nullptr;
  QPushButton* export_;
  QLabel* summary_;
  ComparisonPlot* plot_;
  QTableView* table_;
};

}  // namespace hiclens::ui
