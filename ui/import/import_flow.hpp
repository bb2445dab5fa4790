#pragma once

#include <string>
#include <vector>

#include "io/cells/catalog.hpp"

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// Opens files and folders: a look in the background, a dialog if there is anything to check, then
/// every cell. A single sheet that holds no contacts is taken for the open cells' labels.
void import_cells(Workspace& workspace, QWidget* parent, const std::vector<std::string>& inputs);

}  // namespace hiclens::ui
