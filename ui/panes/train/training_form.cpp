#include "panes/train/training_form.hpp"

#include <QVBoxLayout>

#include "common/controls.hpp"
#include "io/cell_names.hpp"
#include "jobs/declare/visitors.hpp"
#include "panes/train/model_manager.hpp"

namespace hiclens::ui {
namespace {

/// One that a laptop finishes.
Train modest_training() {
  Train job;
  job.fine_tune = true;
  job.steps = 1000;
  job.architecture.width = 32;
  return job;
}

}  // namespace

TrainingForm::TrainingForm(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      job_(modest_training()),
      form_(new JobForm([this] { return AnyJob::fields_of(job_); }, "train_", this)),
      cells_(named(new CellChoice(workspace, this), "trainCells", {})),
      name_(named(new QLineEdit(this), "trainName",
                  "The model is kept under this name, and listed under Models.")) {
  form_->rows().insertRow(0, "Cells", cells_);
  form_->rows().insertRow(1, "Name", name_);
  name_->setPlaceholderText(usual_name());
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(form_);
  connect(form_, &JobForm::changed, this, [this] {
    name_->setPlaceholderText(usual_name());
    emit changed();
  });
  connect(cells_, &QComboBox::currentIndexChanged, this, &TrainingForm::changed);
  connect(name_, &QLineEdit::textChanged, this, &TrainingForm::renamed);
}

QString TrainingForm::usual_name() const { return "My " + to_qt(find_method(job_.method).label); }

Train TrainingForm::job() const {
  Train job = without_idle_fields(job_).as<Train>();
  const QString name = name_->text().trimmed().isEmpty() ? usual_name() : name_->text().trimmed();
  job.cells = names_of(cells_->cells());
  job.output = user_models_folder() / (path_safe_name(name.toStdString()) + ".safetensors");
  // Lens draws its own bin sizes.
  if (find_method(job.method).trainer.value().target == Trainer::Target::hidden_contacts)
    job.choice.resolution = 0;
  return job;
}

}  // namespace hiclens::ui
