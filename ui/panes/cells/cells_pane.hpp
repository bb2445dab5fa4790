#pragma once

#include <QWidget>

#include <string>
#include <vector>

class QBoxLayout;
class QDoubleSpinBox;
class QLabel;
class QPushButton;
class QTableView;

namespace hiclens::ui {

class DecayPlot;
struct Workspace;

/// The cell table with its filters, and the distance decay of the cells in it.
class CellsPane : public QWidget {
  Q_OBJECT

 public:
  CellsPane(Workspace& workspace, QWidget* parent);

 signals:
  /// A double click asks for that cell's maps.
  void maps_requested();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QBoxLayout* make_filters();
  QBoxLayout* make_buttons();
  [[nodiscard]] std::vector<std::string> selected_names() const;
  void group_selection();
  void toggle_exclusion();
  void refresh();

  Workspace& workspace_;
  QTableView* table_;
  DecayPlot* plot_;
  QLabel* count_;
  QDoubleSpinBox* least_contacts_ = nullptr;
  QDoubleSpinBox* most_contacts_ = nullptr;
  QDoubleSpinBox* least_cis_ = nullptr;
  QPushButton* exclude_ = nullptr;
  QPushButton* group_by_label_ = nullptr;
  std::vector<QPushButton*> need_selection_;
};

}  // namespace hiclens::ui
