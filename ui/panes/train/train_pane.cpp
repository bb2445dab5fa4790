#include "panes/train/train_pane.hpp"

#include <QLineEdit>

#include "common/controls.hpp"
#include "common/prompts.hpp"
#include "jobs/commands.hpp"
#include "model/workspace.hpp"
#include "panes/train/model_manager.hpp"
#include "panes/train/training_form.hpp"
#include "panes/train/training_plot.hpp"

namespace hiclens::ui {

TrainPane::TrainPane(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      form_(new TrainingForm(workspace, this)),
      plot_(named(new TrainingPlot(this), "trainingPlot", {})),
      estimate_(named(plain_label({}, this, true), "trainEstimate", {})),
      status_(named(plain_label({}, this, true), "trainStatus", {})),
      start_(make_button(this, "train", "Train", "You can go on browsing meanwhile.",
                         [this] { ask_to_start(); })),
      stop_(make_button(this, "stopTraining", "Stop",
                        "The best checkpoint is kept, and the training can be resumed.",
                        [this] { workspace_.jobs.cancel(job_); })),
      use_(make_button(
          this, "useModel", "Use this model",
          "Make its best checkpoint the toolbar's method. The Evaluate tab then tells whether it helps.",
          [this] {
            use_model(workspace_, request_->method, request_->output);
            emit maps_requested();
          })),
      estimating_(workspace.workers) {
  auto* buttons = new QGridLayout;
  buttons->addWidget(start_, 0, 0);
  buttons->addWidget(stop_, 0, 1);
  buttons->addWidget(use_, 1, 0);
  buttons->addWidget(make_button(this, "models", "Models…", "The shipped models and yours, with their cards.",
                                 [this] { manage_models(workspace_, window()); }),
                     1, 1);
  auto* side = new QWidget(this);
  side->setFixedWidth(18 * fontMetrics().height());
  auto* column = new QVBoxLayout(side);
  column->setContentsMargins({});
  column->addWidget(form_);
  column->addWidget(estimate_);
  column->addLayout(buttons);
  column->addWidget(status_);
  column->addStretch();
  auto* layout = new QHBoxLayout(this);
  layout->addWidget(side);
  layout->addWidget(plot_, 1);

  pausing_.setSingleShot(true);
  pausing_.setInterval(400);
  connect(&pausing_, &QTimer::timeout, this, &TrainPane::estimate);
  connect(form_, &TrainingForm::changed, &pausing_, qOverload<>(&QTimer::start));
  connect(form_, &TrainingForm::changed, this, &TrainPane::follow_state);
  connect(form_->findChild<QLineEdit*>("trainName"), &QLineEdit::textChanged, this, &TrainPane::follow_state);
  connect(&workspace.jobs, &JobList::changed, this, &TrainPane::follow_state);
}

void TrainPane::showEvent(QShowEvent* /*event*/) {
  pausing_.start();
  follow_state();
}

bool TrainPane::is_training() const { return workspace_.jobs.entries().contains(job_); }

void TrainPane::follow_state() {
  if (!isVisible() || (is_training() && !form_->isEnabled())) return;
  form_->setEnabled(!is_training());
  stop_->setEnabled(is_training());
  const TrainingRequest request = form_->request();
  start_->setEnabled(!is_training() && !request.sets.front().cells.empty());
  start_->setText(QFile::exists(resume_file(request.output)) ? "Resume" : "Train");
  use_->setEnabled(!is_training() && request_ && QFile::exists(request_->output));
}

void TrainPane::estimate() {
  const TrainingRequest request = form_->request();
  estimating_.cancel();
  if (!isVisible() || is_training()) return;
  estimate_->setText(request.sets.front().cells.empty() ? "No cell passes the filters."
                                                        : "Estimating the time…");
  if (request.sets.front().cells.empty()) return;
  estimating_.start(
      Priority::track, [request](const Job& job) { return estimate_training(request, job); },
      [this](double seconds) {
        estimate_->setText(to_qt("This takes about " + format_duration(seconds) + " on this computer."));
      },
      [this](const QString& failure) { estimate_->setText(failure); });
}

void TrainPane::ask_to_start() {
  const TrainingRequest request = form_->request();
  const auto anew = [this, request] {
    QFile::remove(resume_file(request.output));
    plot_->begin(request.plan.steps, to_qt(validation_measure(request.method)));
    start(request);
  };
  if (QFile::exists(resume_file(request.output))) {
    const auto resume = [this, request] {
      if (!request_ || request_->output != request.output)
        plot_->begin(request.plan.steps, to_qt(validation_measure(request.method)));
      start(request);
    };
    ask(window(), "A training under this name was stopped. It can go on with the same cells and settings.",
        {{"Resume", resume}, {"Start anew", anew}, {"Cancel", {}}});
  } else if (QFile::exists(request.output)) {
    ask(window(), "There is already a model of this name. Replace it?", {{"Replace", anew}, {"Cancel", {}}});
  } else {
    anew();
  }
}

void TrainPane::start(const TrainingRequest& request) {
  estimating_.cancel();
  request_ = request;
  status_->clear();
  QDir().mkpath(shown(request.output.parent_path()));
  const TrainingListener listener{
      workspace_.workers.relay(this,
                               [this](int step, const Losses& losses) { plot_->add_step(step, losses); }),
      workspace_.workers.relay(this, [this](const Checkpoint& checkpoint) {
        plot_->add_checkpoint(checkpoint);
        if (checkpoint.is_best)
          status_->setText(QString("The best checkpoint so far is that of step %1.").arg(checkpoint.step));
      })};
  job_ = workspace_.jobs.add(
      "Train " + to_qt(find_method(request.method).label), JobList::Kind::training,
      [request, listener](const Job& job) { return train_model(request, job, listener); },
      [this](const std::string& report) {
        status_->setText("Finished. " + to_qt(report));
        emit workspace_.jobs.reported(to_qt(report));
      });
  workspace_.jobs.set_command(job_, train_command(workspace_.experiment.project(), request));
  follow_state();
}

}  // namespace hiclens::ui
