#include "forms/cell_choice.hpp"

#include "common/controls.hpp"

namespace hiclens::ui {
namespace {

constexpr QLatin1StringView group_prefix("group ");

}  // namespace

CellChoice::CellChoice(Workspace& workspace, QWidget* parent) : QComboBox(parent), workspace_(workspace) {
  setToolTip("Cells that fail the filters of the Cells tab are left out.");
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  connect(&workspace.view, &ViewState::changed, this, [this] {
    if (isVisible()) list();
  });
  list();
}

void CellChoice::showEvent(QShowEvent* event) {
  QComboBox::showEvent(event);
  list();
}

std::vector<std::string> CellChoice::names_for(const QString& key) const {
  const Experiment& experiment = workspace_.experiment;
  for (const CellGroup& group : experiment.project().groups) {
    if (key == group_prefix + to_qt(group.name)) return experiment.passing(group.cells);
  }
  return experiment.passing(key == "all" ? experiment.cell_names()
                                         : std::vector{workspace_.view.settings().subject});
}

std::vector<CellEntry> CellChoice::cells() const {
  return workspace_.experiment.entries_of(names_for(currentData().toString()));
}

void CellChoice::list() {
  std::vector<std::pair<QString, QString>> items;
  const auto offer = [&](const QString& label, const QString& key) {
    items.emplace_back(label + " (" + to_qt(counted(names_for(key).size(), "cell")) + ")", key);
  };
  offer("All", "all");
  if (!workspace_.view.settings().is_group) items.emplace_back("The selected cell", "selected");
  for (const CellGroup& group : workspace_.experiment.project().groups)
    offer(to_qt(group.name), group_prefix + to_qt(group.name));
  refill(*this, items);
}

}  // namespace hiclens::ui
