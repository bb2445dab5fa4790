#pragma once

class QWidget;

namespace hiclens::ui {

/// The manual, from the copy beside the program.
void show_help(QWidget* parent);
void show_about(QWidget* parent);

}  // namespace hiclens::ui
