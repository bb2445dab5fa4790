#pragma once

#include <QFormLayout>
#include <QLabel>

#include "forms/field_widget.hpp"

namespace hiclens::ui {

/// The form of any job: a row for each field that has a label, shown while that field applies.
class JobForm : public QWidget {
  Q_OBJECT

 public:
  /// `declare` gives the fields of a value that outlives the form. Each control is named `prefix` and its
  /// field.
  JobForm(std::function<FieldList()> declare, QString prefix, QWidget* parent);

  /// For rows of the owner's.
  [[nodiscard]] QFormLayout& rows() const { return *rows_; }
  /// False while a row holds text that is no value.
  [[nodiscard]] bool is_valid() const { return faults_.empty(); }

 signals:
  void changed();

 private:
  void edit(const std::string& name, const FieldEdit& change);
  void follow_fields(const std::string& except = {});

  std::function<FieldList()> declare_;
  QString prefix_;
  QFormLayout* rows_;
  QLabel* fault_;
  std::map<std::string, FieldWidget> widgets_;
  /// By field.
  std::map<std::string, QString> faults_;
};

}  // namespace hiclens::ui
