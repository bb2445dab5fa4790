#pragma once

// Controls with the name that tests find them by and a tooltip, in one call.

#include <QComboBox>
#include <QMenu>
#include <QPushButton>

#include <functional>
#include <vector>

#include "common/qt_text.hpp"

namespace hiclens::ui {

template <typename Widget>
Widget* named(Widget* widget, const QString& name, const QString& tooltip) {
  widget->setObjectName(name);
  if (!tooltip.isEmpty()) widget->setToolTip(plain_tooltip(tooltip));
  return widget;
}

[[nodiscard]] QPushButton* make_button(QWidget* parent, const QString& name, const QString& label,
                                       const QString& tooltip, const std::function<void()>& action);
/// With an empty menu.
[[nodiscard]] QPushButton* make_menu_button(QWidget* parent, const QString& label);
QAction* add_item(QMenu* menu, const QString& name, const QString& label,
                  const std::function<void()>& action);
/// It takes the width that it is given, whatever its items.
[[nodiscard]] QComboBox* make_list(QWidget* parent, const QString& name, const QString& tooltip,
                                   const QStringList& items = {});

/// Sets a list's labels and their data. Keeps what was chosen, or else chooses item `fallback`.
void refill(QComboBox& box, const std::vector<std::pair<QString, QString>>& items, int fallback = 0);

}  // namespace hiclens::ui
