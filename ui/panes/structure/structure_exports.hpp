#pragma once

class QMenu;
class QWidget;

namespace hiclens::ui {

struct Workspace;

/// Adds items that save the first structure, or a picture of the view.
void add_structure_exports(QMenu* menu, Workspace& workspace, QWidget* parent);

}  // namespace hiclens::ui
