#pragma once

#include <QString>

#include <filesystem>

namespace hiclens::ui {

/// Draws a saved project's view with its figure settings, without any window, and returns the
/// methods paragraph. Refuses, and writes nothing, if any part of the figure cannot be computed.
QString export_project_figure(const std::filesystem::path& project_file, const std::filesystem::path& output);

}  // namespace hiclens::ui
