#pragma once

#include <cstddef>

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// Asks what the panel at `index` shows. An index past the last panel adds one.
void edit_panel(Workspace& workspace, QWidget* parent, std::size_t index);

}  // namespace hiclens::ui
