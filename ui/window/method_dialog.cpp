#include "window/method_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>

#include <algorithm>
#include <cmath>

#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

/// Returns what reads the field.
std::function<double()> add_parameter(FormDialog& dialog, const Parameter& parameter, double value) {
  const auto add = [&](auto* field) {
    return dialog.add(to_qt(parameter.name), to_qt(parameter.label), field, to_qt(parameter.help));
  };
  if (parameter.kind == Parameter::Kind::on_off) {
    QCheckBox* box = add(new QCheckBox(&dialog));
    box->setChecked(value != 0);
    return [box] { return box->isChecked() ? 1 : 0; };
  }
  if (!parameter.choices.empty()) {
    QComboBox* box = add(new QComboBox(&dialog));
    for (const std::string& choice : parameter.choices) box->addItem(to_qt(choice));
    box->setCurrentIndex(static_cast<int>(std::clamp(value, parameter.minimum, parameter.maximum)));
    return [box] { return box->currentIndex(); };
  }
  QDoubleSpinBox* box = add(new QDoubleSpinBox(&dialog));
  const bool is_fine = parameter.default_value < 0.01 || (parameter.minimum > 0 && parameter.minimum < 0.01);
  box->setDecimals(is_fine ? 6 : 2);
  if (parameter.kind == Parameter::Kind::whole) box->setDecimals(0);
  box->setRange(parameter.minimum, parameter.maximum);
  box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
  box->setValue(value);
  return [box] { return box->value(); };
}

}  // namespace

void edit_method(Workspace& workspace, QWidget* parent) {
  const Recipe recipe = workspace.view.settings().recipe;
  const Method& method = find_method(recipe.method);
  auto* dialog = new FormDialog(parent, to_qt(method.label), "Apply");
  dialog->setObjectName("methodDialog");
  dialog->add_wide(plain_label(to_qt(method.summary), dialog, true));
  std::map<std::string, std::function<double()>> fields;
  for (const Parameter& parameter : method.parameters) {
    fields[parameter.name] =
        add_parameter(*dialog, parameter,
                      recipe.parameters.contains(parameter.name) ? recipe.parameters.at(parameter.name)
                                                                 : parameter.default_value);
  }
  auto* reach = dialog->add("reach", "Reach", new QDoubleSpinBox(dialog),
                            "How far from the diagonal to enhance. Farther contacts are shown as they are.");
  reach->setRange(0, 2000);
  reach->setSuffix(" Mb");
  reach->setSpecialValueText("128 bins; whole chromosomes from 500 kb");
  reach->setValue(static_cast<double>(recipe.max_distance) / 1e6);
  auto* region = dialog->add(
      "onlyRegion", "Only in", new QLineEdit(to_qt(recipe.region), dialog),
      "A chromosome or a region, such as chr2:9.6-11.2Mb. That is quicker; the rest is shown grey.");
  region->setPlaceholderText("The whole genome");
  dialog->set_row_visible(region, method.depends_on_region);
  auto* within = dialog->add("withinLabels", "Within labels", new QCheckBox(dialog),
                             "Each cell draws only on those with its label. The result is marked, and never "
                             "scored as evidence for the labels.");
  within->setChecked(recipe.within_labels);
  dialog->set_row_visible(within, method.many_cells);
  auto* model = dialog->add("model", "Model", file_choice(dialog, "The shipped model", recipe.model_file),
                            "The shipped model, one from the Train tab, or a PyTorch checkpoint.");
  dialog->set_row_visible(model, method.learned);
  auto* bulk = dialog->add("bulk", "Bulk map", file_choice(dialog, "None", recipe.bulk_file),
                           "A bulk map of the same cells, which their mean should follow.");
  dialog->set_row_visible(bulk, method.takes_bulk);
  QObject::connect(dialog, &QDialog::accepted, parent, [=, &workspace] {
    workspace.view.change([&](ProjectView& view) {
      view.recipe = {method.name,
                     {},
                     chosen_file(*model),
                     std::llround(reach->value() * 1e6),
                     region->text().trimmed().toStdString(),
                     within->isChecked(),
                     chosen_file(*bulk)};
      for (const auto& [name, read] : fields) view.recipe.parameters[name] = read();
    });
  });
  dialog->open();
}

}  // namespace hiclens::ui
