#pragma once

#include <QLineEdit>

#include "forms/cell_choice.hpp"
#include "forms/job_form.hpp"
#include "jobs/train/train.hpp"

namespace hiclens::ui {

/// What to train, on which cells, for how long and under which name.
class TrainingForm : public QWidget {
  Q_OBJECT

 public:
  TrainingForm(Workspace& workspace, QWidget* parent);

  [[nodiscard]] Train job() const;
  [[nodiscard]] bool is_valid() const { return form_->is_valid(); }

 signals:
  void changed();
  void renamed();

 private:
  [[nodiscard]] QString usual_name() const;

  Train job_;
  JobForm* form_;
  CellChoice* cells_;
  QLineEdit* name_;
};

}  // namespace hiclens::ui
