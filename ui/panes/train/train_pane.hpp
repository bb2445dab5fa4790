#pragma once

#include <QTimer>
#include <QWidget>

#include <optional>

#include "jobs/train/train.hpp"
#include "queue/workers.hpp"

class QLabel;
class QPushButton;

namespace hiclens::ui {

class TrainingForm;
class TrainingPlot;
struct Workspace;

/// Trains or fine-tunes a network on the open cells.
class TrainPane : public QWidget {
  Q_OBJECT

 public:
  TrainPane(Workspace& workspace, QWidget* parent);

 signals:
  void maps_requested();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void estimate();
  void ask_to_start();
  void start(const Train& job);
  [[nodiscard]] bool is_training() const;
  void follow_state();

  Workspace& workspace_;
  TrainingForm* form_;
  TrainingPlot* plot_;
  QLabel* estimate_;
  QLabel* status_;
  QPushButton* start_;
  QPushButton* stop_;
  QPushButton* use_;
  /// The last that was started, and its job.
  std::optional<Train> started_;
  int job_ = -1;
  QTimer pausing_;
  Request estimating_;
};

}  // namespace hiclens::ui
