#pragma once

#include <QWidget>

#include <memory>

#include "jobs/commands.hpp"

class QComboBox;
class QLabel;
class QPushButton;
class QTableView;

namespace hiclens::ui {

class ComparisonPlot;
struct Workspace;

/// Two groups on the chromosome in view, at matched depth.
class ComparePane : public QWidget {
  Q_OBJECT

 public:
  ComparePane(Workspace& workspace, QWidget* parent);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QPushButton* make_export_button();
  void list_choices();
  void list_chromosomes();
  void compare();
  void show_comparison(const std::shared_ptr<const Comparison>& comparison, const QString& method);

  Workspace& workspace_;
  std::array<QComboBox*, 2> groups_;
  QComboBox* chromosome_;
  QComboBox* method_;
  QComboBox* sites_;
  QPushButton* compare_;
  QPushButton* export_;
  QLabel* summary_;
  ComparisonPlot* plot_;
  QTableView* table_;
  std::shared_ptr<const Comparison> comparison_;
  CommandPtr command_;
  int job_ = -1;
};

}  // namespace hiclens::ui
