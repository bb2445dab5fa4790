#include "window/jobs_bar.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include "common/qt_text.hpp"
#include "queue/job_list.hpp"

namespace hiclens::ui {
namespace {

QToolButton* copy_button(QWidget* parent) {
  auto* button = new QToolButton(parent);
  button->setObjectName("copyCommand");
  button->setText("Copy as command");
  button->setToolTip("The line that does the same job in a terminal.");
  button->hide();
  return button;
}

}  // namespace

JobsBar::JobsBar(JobList& jobs, QWidget* parent)
    : QWidget(parent),
      jobs_(jobs),
      layout_(new QVBoxLayout(this)),
      report_(plain_label({}, this)),
      copy_last_(copy_button(this)) {
  layout_->setContentsMargins(4, 0, 4, 0);
  layout_->setSpacing(2);
  report_->setObjectName("report");
  report_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* last = new QHBoxLayout;
  last->addWidget(report_, 1);
  last->addWidget(copy_last_);
  layout_->addLayout(last);
  connect(copy_last_, &QToolButton::clicked, this, [this] { emit command_wanted(jobs_.last_command()); });
  // As high as a job's row, so that the maps do not jump when one starts.
  setMinimumHeight(fontMetrics().height() + 12);
  connect(&jobs, &JobList::changed, this, &JobsBar::refresh);
  connect(&jobs, &JobList::reported, this, [this](const QString& message) {
    report_->setText(message.simplified());
    report_->setToolTip(plain_tooltip(message));
  });
}

JobsBar::Row JobsBar::add_row(int id, const QString& title) {
  auto* widget = new QWidget(this);
  const Row row{widget, new QProgressBar(widget), plain_label({}, widget), copy_button(widget)};
  connect(row.copy, &QToolButton::clicked, this,
          [this, id] { emit command_wanted(jobs_.entries().at(id).command); });
  row.bar->setRange(0, 1000);
  row.bar->setTextVisible(false);
  row.bar->setFixedSize(160, 12);
  row.status->setMinimumWidth(fontMetrics().horizontalAdvance("100%, 88 min left"));
  auto* cancel = new QToolButton(widget);
  cancel->setObjectName("cancelJob");
  cancel->setText("Cancel");
  connect(cancel, &QToolButton::clicked, this, [this, id] { jobs_.cancel(id); });
  auto* line = new QHBoxLayout(widget);
  line->setContentsMargins(0, 0, 0, 0);
  line->addWidget(plain_label(fontMetrics().elidedText(title, Qt::ElideMiddle, 320), widget));
  for (QWidget* part : std::initializer_list<QWidget*>{row.bar, row.status, cancel, row.copy})
    line->addWidget(part);
  line->addStretch();
  layout_->addWidget(widget);
  return row;
}

void JobsBar::refresh() {
  std::erase_if(rows_, [this](const auto& row) {
    if (jobs_.entries().contains(row.first)) return false;
    row.second.widget->hide();
    row.second.widget->deleteLater();
    return true;
  });
  for (const auto& [id, job] : jobs_.entries()) {
    if (!rows_.contains(id)) rows_.emplace(id, add_row(id, job.title));
    rows_.at(id).bar->setValue(qRound(1000 * job.fraction));
    rows_.at(id).status->setText(job.status());
    rows_.at(id).copy->setVisible(job.command != nullptr);
  }
  report_->setVisible(rows_.empty());
  copy_last_->setVisible(rows_.empty() && jobs_.last_command());
}

}  // namespace hiclens::ui
