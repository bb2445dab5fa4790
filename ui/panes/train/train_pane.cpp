#include "panes/train/train_pane.hpp"

#include <QLineEdit>

#include "common/controls.hpp"
#include "common/prompts.hpp"
#include "forms/window_jobs.hpp"
#include "jobs/declare/command.hpp"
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
            use_model(workspace_, started_->method, started_->output);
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
  connect(form_, &TrainingForm::renamed, this, &TrainPane::follow_state);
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
  const Train job = form_->job();
  start_->setEnabled(!is_training() && form_->is_valid() && !job.cells.empty());
  start_->setText(QFile::exists(resume_file(job.output)) ? "Resume" : "Train");
  use_->setEnabled(!is_training() && started_ && QFile::exists(started_->output));
}

void TrainPane::estimate() {
  const Train job = form_->job();
  estimating_.cancel();
  if (!isVisible() || is_training()) return;
  estimate_->setText(job.cells.empty() ? "No cell passes the filters." : "Estimating the time…");
  if (job.cells.empty()) return;
  estimating_.start(
      Priority::track,
      [&store = workspace_.store, job, study = workspace_.study()](const Job& threads) {
        Run run(without_outputs(job), window_host(store, study, threads));
        return job.estimate(run);
      },
      [this](double seconds) {
        estimate_->setText(to_qt("This takes about " + format_duration(seconds) + " on this computer."));
      },
      [this](const QString& failure) { estimate_->setText(failure); });
}

void TrainPane::ask_to_start() {
  const Train job = form_->job();
  const auto anew = [this, job] {
    QFile::remove(resume_file(job.output));
    plot_->begin(job.steps, to_qt(validation_measure(job.method)));
    start(job);
  };
  if (QFile::exists(resume_file(job.output))) {
    const auto resume = [this, job] {
      if (!started_ || started_->output != job.output)
        plot_->begin(job.steps, to_qt(validation_measure(job.method)));
      start(job);
    };
    ask(window(), "A training under this name was stopped. It can go on with the same cells and settings.",
        {{"Resume", resume}, {"Start anew", anew}, {"Cancel", {}}});
  } else if (QFile::exists(job.output)) {
    ask(window(), "There is already a model of this name. Replace it?", {{"Replace", anew}, {"Cancel", {}}});
  } else {
    anew();
  }
}

void TrainPane::start(const Train& job) {
  estimating_.cancel();
  started_ = job;
  status_->clear();
  QDir().mkpath(shown(job.output.parent_path()));
  const TrainingListener listener{
      workspace_.workers.relay(this,
                               [this](int step, const Losses& losses) { plot_->add_step(step, losses); }),
      workspace_.workers.relay(this, [this](const Checkpoint& checkpoint) {
        plot_->add_checkpoint(checkpoint);
        if (checkpoint.is_best)
          status_->setText(QString("The best checkpoint so far is that of step %1.").arg(checkpoint.step));
      })};
  const StudyPtr study = workspace_.study();
  job_ = workspace_.jobs.add(
      this, "Train " + to_qt(find_method(job.method).label), JobList::Kind::training,
      [&store = workspace_.store, job, listener, study](const Job& threads) {
        Run run(job, window_host(store, study, threads));
        return job.run(run, listener).outcome;
      },
      [this](const std::string& report) {
        status_->setText("Finished. " + to_qt(report));
        emit workspace_.jobs.reported(to_qt(report));
      });
  // The command writes its model where it is run.
  Train copied = job;
  copied.output = job.output.filename();
  workspace_.jobs.set_command(job_, command_for(copied, *study));
  follow_state();
}

}  // namespace hiclens::ui
