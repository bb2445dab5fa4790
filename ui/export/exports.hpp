#pragma once

// Each asks what it needs to know and then queues a job, so the user can go on browsing.

#include <QString>

#include <filesystem>
#include <functional>

#include "jobs/declare/command.hpp"
#include "queue/job_list.hpp"

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// The cell or group in view, enhanced or raw, as .cool, .mcool or .tsv.
void export_map(Workspace& workspace, QWidget* parent);

/// A computed track of one of the panels, for the chromosome in view or the whole genome.
void export_track(Workspace& workspace, QWidget* parent);

void export_cell_table(Workspace& workspace, QWidget* parent);

}  // namespace hiclens::ui
