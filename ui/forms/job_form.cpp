#include "forms/job_form.hpp"

#include <QComboBox>
#include <QVBoxLayout>
#include <set>

#include "common/controls.hpp"

namespace hiclens::ui {

JobForm::JobForm(std::function<FieldList()> declare, QString prefix, QWidget* parent)
    : QWidget(parent),
      declare_(std::move(declare)),
      prefix_(std::move(prefix)),
      rows_(new QFormLayout),
      fault_(plain_label({}, this, true)) {
  rows_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(rows_);
  layout->addWidget(named(fault_, prefix_ + "fault", {}));
  follow_fields();
}

void JobForm::edit(const std::string& name, const FieldEdit& change) {
  const FieldList fields = declare_();
  const Field& field = *fields.find(name);
  faults_.erase(name);
  try {
    change(field);
    if (field.is_given()) field.check_limits();
  } catch (const UserError& error) {
    faults_[name] = to_qt(error.what()).replace(to_qt(field.option()), to_qt(field.label));
  }
  follow_fields(name);
  emit changed();
}

void JobForm::follow_fields(const std::string& except) {
  std::set<std::string> shown;
  for (const Field& field : declare_()) {
    if (field.label.empty()) continue;
    if (!widgets_.contains(field.name)) {
      widgets_[field.name] = make_field_widget(
          field, this, [this, name = field.name](const FieldEdit& change) { edit(name, change); });
      QWidget* widget = named(widgets_[field.name].widget, prefix_ + to_qt(field.name), to_qt(field.help));
      if (auto* list = qobject_cast<QComboBox*>(widget))
        list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
      if (field.type == Field::Type::flag) {
        rows_->addRow(widget);
      } else {
        rows_->addRow(to_qt(field.label), widget);
      }
    }
    if (field.has_effect) shown.insert(field.name);
    const FieldWidget& own = widgets_.at(field.name);
    const QSignalBlocker quiet(own.widget);
    if (field.name != except) own.show(field);
  }
  for (const auto& [name, own] : widgets_) rows_->setRowVisible(own.widget, shown.contains(name));
  std::erase_if(faults_, [&](const auto& fault) { return !shown.contains(fault.first); });
  fault_->setText(faults_.empty() ? QString() : faults_.begin()->second);
  fault_->setVisible(!faults_.empty());
}

}  // namespace hiclens::ui
