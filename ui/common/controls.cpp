#include "common/controls.hpp"

#include <algorithm>

namespace hiclens::ui {

QPushButton* make_button(QWidget* parent, const QString& name, const QString& label, const QString& tooltip,
                         const std::function<void()>& action) {
  QPushButton* button = named(new QPushButton(label, parent), name, tooltip);
  QObject::connect(button, &QPushButton::clicked, parent, action);
  return button;
}

QPushButton* make_menu_button(QWidget* parent, const QString& label) {
  auto* button = new QPushButton(label, parent);
  button->setMenu(new QMenu(button));
  return button;
}

QAction* add_item(QMenu* menu, const QString& name, const QString& label,
                  const std::function<void()>& action) {
  QAction* item = menu->addAction(label, menu, action);
  item->setObjectName(name);
  return item;
}

QComboBox* make_list(QWidget* parent, const QString& name, const QString& tooltip, const QStringList& items) {
  QComboBox* box = named(new QComboBox(parent), name, tooltip);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(6);
  box->setMaxVisibleItems(24);
  box->addItems(items);
  return box;
}

void refill(QComboBox& box, const std::vector<std::pair<QString, QString>>& items, int fallback) {
  std::vector<std::pair<QString, QString>> listed(box.count());
  for (int at = 0; at < box.count(); ++at) listed[at] = {box.itemText(at), box.itemData(at).toString()};
  if (listed == items) return;
  const QVariant chosen = box.currentData();
  box.clear();
  for (const auto& [label, value] : items) box.addItem(label, value);
  box.setCurrentIndex(box.findData(chosen) >= 0 ? box.findData(chosen) : std::min(fallback, box.count() - 1));
}

}  // namespace hiclens::ui
