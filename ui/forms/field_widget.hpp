#pragma once

#include <QWidget>

#include "jobs/declare/field.hpp"

namespace hiclens::ui {

/// The control for one field.
struct FieldWidget {
  QWidget* widget = nullptr;
  /// Shows the field's limits and its value.
  std::function<void(const Field& field)> show;
};

/// `edited` gets what the user has entered, as a function that sets a field. That refuses text which is no
/// value.
using FieldEdit = std::function<void(const Field& field)>;
[[nodiscard]] FieldWidget make_field_widget(const Field& field, QWidget* parent,
                                            const std::function<void(const FieldEdit&)>& edited);

}  // namespace hiclens::ui
