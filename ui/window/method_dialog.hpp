#pragma once

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// A form made from the current method's declared parameters, with its reach and its model.
void edit_method(Workspace& workspace, QWidget* parent);

}  // namespace hiclens::ui
