#pragma once

#include <QWidget>

#include <memory>
#include <string>
#include <vector>
#include "jobs/commands.hpp"
#include "jobs/evaluate/evaluation.hpp"

class QComboBox;
class QLabel;
class QPushButton;
class QTableWidget;

namespace hiclens::ui {

class CellChoice;
class ScorePlot;
struct Workspace;

/// Ranks the methods on the user's own cells, and says which to use.
class EvaluatePane : public QWidget {
  Q_OBJECT

 public:
  EvaluatePane(Workspace& workspace, QWidget* parent);

 signals:
  void maps_requested();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QLayout* make_controls();
  QLayout* make_result_controls();
  QPushButton* make_method_menu();
  /// An item of that menu that asks for `file`, and is ticked while there is one.
  void add_file_choice(const QString& name, const QString& label, std::filesystem::path& file);
  void list_resolutions();
  void run();
  void show_evaluation(const std::shared_ptr<const Evaluation>& evaluation);
  void fill_table();
  void show_measure();

  Workspace& workspace_;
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
  std::shared_ptr<const Evaluation> evaluation_;
  CommandPtr command_;
  int job_ = -1;
};

}  // namespace hiclens::ui
