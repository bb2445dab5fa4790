#pragma once

#include <QWidget>

#include <memory>
#include <string>
#include <vector>
#include "forms/job_pane.hpp"
#include "jobs/declare/command.hpp"
#include "jobs/evaluate/evaluate.hpp"
#include "jobs/evaluate/evaluation.hpp"

class QComboBox;
class QLabel;
class QPushButton;
class QTableWidget;

namespace hiclens::ui {

class CellChoice;
class ScorePlot;

/// Ranks the methods on the user's own cells, and says which to use.
class EvaluatePane : public JobPane<Evaluate> {
  Q_OBJECT

 public:
  EvaluatePane(Workspace& workspace, QWidget* parent);

 signals:
  void maps_requested();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void show_result() override;
  QLayout* make_controls();
  QLayout* make_result_controls();
  QPushButton* make_method_menu();
  /// An item of that menu that asks for `file`, and is ticked while there is one.
  void add_file_choice(const QString& name, const QString& label, std::filesystem::path& file);
  void list_resolutions();
  void run();

  void fill_table();
  void show_measure();

  CellChoice* cells_;
  QComboBox* resolution_;
  QComboBox* where_;
  QPushButton* methods_ = nullptr;
  std::filesystem::path truth_;
  std::filesystem::path boundaries_;
  QLabel* verdict_;
  QWidget* results_;
  QPushButton* use_ = nullptr;
  QComboBox* measure_ = nullptr;
  QLabel* help_;
  ScorePlot* plot_;
  QTableWidget* table_;
};

}  // namespace hiclens::ui
