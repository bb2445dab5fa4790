#include "panes/display/panel_dialog.hpp"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

#include "common/qt_text.hpp"
#include "forms/form_dialog.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {
namespace {

constexpr int group_role = Qt::UserRole + 1;

/// The three fields of one map.
class MapFields {
 public:
  MapFields(FormDialog& dialog, const Experiment& experiment, const QString& name, const QString& label,
            const MapRef& map)
      : dialog_(dialog),
        subject_(dialog.add(name + "Subject", label, new QComboBox(&dialog),
                            "Open a bulk file like a cell, and it is listed here too.")),
        method_(dialog.add(name + "Method", "   through", new QComboBox(&dialog),
                           "The toolbar's method comes with its settings.")),
        share_(dialog.add(name + "Share", "   from", new QDoubleSpinBox(&dialog),
                          "Below 100%, contacts are thinned at random first.")) {
    subject_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    subject_->addItem("The selected cell or group", "");
    const auto add = [&](const std::string& subject, bool is_group) {
      subject_->addItem((is_group ? "Group: " : "") + to_qt(subject), to_qt(subject));
      subject_->setItemData(subject_->count() - 1, is_group, group_role);
      if (subject == map.subject && is_group == map.is_group)
        subject_->setCurrentIndex(subject_->count() - 1);
    };
    for (const CellGroup& group : experiment.project().groups) add(group.name, true);
    for (const SubjectPtr& cell : experiment.cells()) add(cell->name(), false);

    method_->addItem("Raw counts", to_qt(MapRef::raw));
    method_->addItem("The toolbar’s method", to_qt(MapRef::current));
    for (const Method& method : methods()) method_->addItem(to_qt(method.label), to_qt(method.name));
    method_->addItem("Distances in the 3D structure", to_qt(MapRef::distances));
    method_->setCurrentIndex(std::max(method_->findData(to_qt(map.method)), 0));
    share_->setRange(0.1, 100);
    share_->setDecimals(1);
    share_->setSuffix("% of its contacts");
    share_->setValue(100 * map.fraction);
  }

  [[nodiscard]] MapRef read() const {
    return {subject_->currentData().toString().toStdString(), subject_->currentData(group_role).toBool(),
            method_->currentData().toString().toStdString(), share_->value() / 100};
  }

  void set_visible(bool visible) const {
    for (QWidget* field : std::initializer_list<QWidget*>{subject_, method_, share_})
      dialog_.set_row_visible(field, visible);
  }

 private:
  FormDialog& dialog_;
  QComboBox* subject_;
  QComboBox* method_;
  QDoubleSpinBox* share_;
};

}  // namespace

void edit_panel(Workspace& workspace, QWidget* parent, std::size_t index) {
  const std::vector<PanelSpec>& panels = workspace.view.settings().panels;
  const bool is_new = index >= panels.size();
  const PanelSpec panel = is_new ? PanelSpec() : panels[index];
  auto* dialog =
      new FormDialog(parent, is_new ? "Add a panel" : "Change the panel", is_new ? "Add" : "Apply");
  dialog->setObjectName("panelDialog");
  auto* mode = dialog->add("panelMode", "Show", new QComboBox(dialog),
                           "Of two maps, the deeper is scaled to the depth of the other.");
  mode->addItems({"One map", "Split: the first above the diagonal, the second below",
                  "Difference: the first less the second", "Ratio: log₂ of the first over the second"});
  const MapFields first(*dialog, workspace.experiment, "first", "Map", panel.first);
  const MapFields second(*dialog, workspace.experiment, "second", "Second map", panel.second);
  auto* title = dialog->add("panelTitle", "Title", new QLineEdit(to_qt(panel.title), dialog),
                            "It also stands in figures.");
  title->setPlaceholderText("Automatic");
  second.set_visible(false);
  QObject::connect(mode, &QComboBox::currentIndexChanged, dialog,
                   [second](int chosen) { second.set_visible(chosen > 0); });
  mode->setCurrentIndex(static_cast<int>(panel.mode));

  QObject::connect(dialog, &QDialog::accepted, parent, [=, &workspace] {
    workspace.view.change([&](ProjectView& view) {
      view.panels.resize(std::max(view.panels.size(), index + 1));
      view.panels[index] = {first.read(), static_cast<PanelMode>(mode->currentIndex()), second.read(),
                            title->text().trimmed().toStdString()};
    });
  });
  dialog->open();
}

}  // namespace hiclens::ui
