#pragma once

#include <QWidget>

#include <map>

class QLabel;
class QProgressBar;
class QVBoxLayout;

namespace hiclens::ui {

class JobList;

/// A row for each job, with its progress, its time left and a Cancel button; without jobs, the last report.
class JobsBar : public QWidget {
  Q_OBJECT

 public:
  JobsBar(JobList& jobs, QWidget* parent);

 private:
  struct Row {
    QWidget* widget;
    QProgressBar* bar;
    QLabel* status;
  };

  void refresh();
  Row add_row(int id, const QString& title);

  JobList& jobs_;
  QVBoxLayout* layout_;
  QLabel* report_;
  std::map<int, Row> rows_;
};

}  // namespace hiclens::ui
