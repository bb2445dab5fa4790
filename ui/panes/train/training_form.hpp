#pragma once

#include <QWidget>

#include "jobs/train/training.hpp"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace hiclens::ui {

class CellChoice;
struct Workspace;

/// What to train, on which cells and for how long.
class TrainingForm : public QWidget {
  Q_OBJECT

 public:
  TrainingForm(Workspace& workspace, QWidget* parent);

  [[nodiscard]] TrainingRequest request() const;

 signals:
  void changed();

 private:
  template <typename Field>
  Field* add(const QString& name, const QString& label, Field* field, const QString& tooltip);
  QSpinBox* add_number(const QString& name, const QString& label, int value, int most,
                       const QString& tooltip);
  void add_published_fields();
  void follow_method();
  void show_rows();

  QFormLayout* form_;
  CellChoice* cells_;
  QComboBox* method_;
  QComboBox* start_;
  QComboBox* resolution_ = nullptr;
  QSpinBox* blocks_ = nullptr;
  QSpinBox* width_ = nullptr;
  QCheckBox* as_described_ = nullptr;
  QWidget* ratios_ = nullptr;
  QCheckBox* adversarial_ = nullptr;
  QComboBox* vgg_ = nullptr;
  QComboBox* split_ = nullptr;
  QSpinBox* steps_ = nullptr;
  QLineEdit* name_ = nullptr;
};

}  // namespace hiclens::ui
