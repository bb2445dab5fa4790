#pragma once

#include <QWidget>

namespace hiclens::ui {

/// What the window shows before anything is open: what to drop on it, and buttons for `actions`.
[[nodiscard]] QWidget* make_welcome_page(const QList<QAction*>& actions, QWidget* parent);

}  // namespace hiclens::ui
