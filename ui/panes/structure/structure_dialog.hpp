#pragma once

#include <filesystem>

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// Asks what to fit to the selected cell or group, and puts that into the view.
void ask_for_structure(Workspace& workspace, QWidget* parent);

/// Shows a .3dg file, beside the first structure if there is one.
void open_structure(Workspace& workspace, const std::filesystem::path& file);

}  // namespace hiclens::ui
