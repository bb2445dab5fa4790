#include "window/method_dialog.hpp"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>

#include "common/form_dialog.hpp"
#include "common/qt_text.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {

void edit_method(Workspace& workspace, QWidget* parent) {
  const Recipe recipe = workspace.view.settings().recipe;
  const Method& method = find_method(recipe.method);
  auto* dialog = new FormDialog(parent, to_qt(method.label), "Apply");
  dialog->setObjectName("methodDialog");
  dialog->add_wide(plain_label(to_qt(method.summary), dialog, true));

  std::map<std::string, QDoubleSpinBox*> fields;
  for (const Parameter& parameter : method.parameters) {
    auto* field = dialog->add(to_qt(parameter.name), to_qt(parameter.label), new QDoubleSpinBox(dialog),
                              to_qt(parameter.help));
    field->setRange(parameter.minimum, parameter.maximum);
    field->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    field->setValue(recipe.parameters.contains(parameter.name) ? recipe.parameters.at(parameter.name)
                                                               : parameter.default_value);
    fields[parameter.name] = field;
  }
  auto* reach = dialog->add("reach", "Reach", new QDoubleSpinBox(dialog),
                            "How far from the diagonal to enhance. Farther contacts are shown as they are.");
  reach->setRange(0, 2000);
  reach->setSuffix(" Mb");
  reach->setSpecialValueText("128 bins; whole chromosomes from 500 kb");
  reach->setValue(static_cast<double>(recipe.max_distance) / 1e6);
  auto* model = dialog->add("model", "Model", new QComboBox(dialog),
                            "The shipped model, or one that “hiclens-cli train” wrote.");
  model->addItem("The shipped model", "");
  if (!recipe.model_file.empty())
    model->addItem(shown(recipe.model_file.filename()), shown(recipe.model_file));
  model->setCurrentIndex(model->count() - 1);
  offer_file(*model, "A model file…");
  dialog->set_row_visible(model, method.learned);

  QObject::connect(dialog, &QDialog::accepted, parent, [=, &workspace] {
    workspace.view.change([&](ProjectView& view) {
      for (const auto& [name, field] : fields) view.recipe.parameters[name] = field->value();
      view.recipe.max_distance = std::llround(reach->value() * 1e6);
      view.recipe.model_file = to_path(model->currentData().toString());
    });
  });
  dialog->open();
}

}  // namespace hiclens::ui
