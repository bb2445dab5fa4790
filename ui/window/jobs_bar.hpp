#pragma once

#include <QWidget>

#include <map>
#include <memory>

class QLabel;
class QProgressBar;
class QToolButton;
class QVBoxLayout;

namespace hiclens {
struct Command;
}

namespace hiclens::ui {

class JobList;

/// A row for each job, with its progress, its time left and a Cancel button; without jobs, the last report.
class JobsBar : public QWidget {
  Q_OBJECT

 public:
  JobsBar(JobList& jobs, QWidget* parent);

 signals:
  void command_wanted(const std::shared_ptr<const hiclens::Command>& command);

 private:
  struct Row {
    QWidget* widget;
    QProgressBar* bar;
    QLabel* status;
    QToolButton* copy;
  };

  void refresh();
  Row add_row(int id, const QString& title);

  JobList& jobs_;
  QVBoxLayout* layout_;
  QLabel* report_;
  QToolButton* copy_last_;
  std::map<int, Row> rows_;
};

}  // namespace hiclens::ui
