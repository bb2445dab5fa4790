#pragma once

#include <filesystem>

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// Reads a label sheet in the background, then asks which columns to use and shows what matches.
void add_labels(Workspace& workspace, QWidget* parent, const std::filesystem::path& file);

/// The same, after asking for the file.
void choose_labels(Workspace& workspace, QWidget* parent);

}  // namespace hiclens::ui
