#pragma once

#include "jobs/declare/command.hpp"

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// Keeps the command's cells in the user's data folder, and puts its line on the clipboard.
void copy_command(Workspace& workspace, const CommandPtr& command);

/// Asks what the Snakemake workflow is to do, and writes a folder for it.
void prepare_cluster_run(Workspace& workspace, QWidget* parent);

}  // namespace hiclens::ui
