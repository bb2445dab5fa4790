#include "window/method_dialog.hpp"

#include <QPushButton>

#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"
#include "forms/job_form.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

struct MethodSettingsForm {
  Recipe recipe;

  void declare(FieldList& fields) { declare_method_settings(fields, recipe, recipe.method); }
};

}  // namespace

void edit_method(Workspace& workspace, QWidget* parent) {
  const auto edited = std::make_shared<MethodSettingsForm>(workspace.view.settings().recipe);
  const Method& method = find_method(edited->recipe.method);
  auto* dialog = new FormDialog(parent, to_qt(method.label), "Apply");
  dialog->setObjectName("methodDialog");
  dialog->add_wide(plain_label(to_qt(method.summary), dialog, true));
  auto* form = new JobForm([edited] { return AnyJob::fields_of(*edited); }, {}, dialog);
  dialog->add_wide(form);
  QObject::connect(form, &JobForm::changed, dialog,
                   [=] { dialog->accept_button()->setEnabled(form->is_valid()); });
  QObject::connect(dialog, &QDialog::accepted, parent, [edited, &workspace] {
    if (edited->recipe.region == "all") edited->recipe.region.clear();
    workspace.view.change([&](ProjectView& view) { view.recipe = edited->recipe; });
  });
  dialog->open();
}

}  // namespace hiclens::ui
