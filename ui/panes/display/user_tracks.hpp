#pragma once

#include <filesystem>

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// Reads the file in the background and, if it is a track for these cells, adds it under the maps
/// or, with `as_gc`, makes it the GC track. A FASTA file is always taken for that.
void add_user_track(Workspace& workspace, const std::filesystem::path& file, bool as_gc = false);

/// The same, after asking for the file.
void choose_user_track(Workspace& workspace, QWidget* parent, bool as_gc = false);

}  // namespace hiclens::ui
