#pragma once

// Each asks what it needs to know and then queues a job, so the user can go on browsing.

#include <QString>

#include <filesystem>
#include <functional>

#include "jobs/commands.hpp"
#include "queue/job_list.hpp"

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// A job that writes `file`, unless that is one of the open inputs. `write` returns its report.
/// `command` may be null.
void queue_output(Workspace& workspace, const std::filesystem::path& file, const CommandPtr& command,
                  const std::function<std::string(const Job&)>& write,
                  JobList::Kind kind = JobList::Kind::writing);

/// The cell or group in view, enhanced or raw, as .cool, .mcool or .tsv.
void export_map(Workspace& workspace, QWidget* parent);

/// A computed track of one of the panels, for the chromosome in view or the whole genome.
void export_track(Workspace& workspace, QWidget* parent);

void export_cell_table(Workspace& workspace, QWidget* parent);

/// Asks for a .tsv file's name, suggesting `name`. `write` is called on a worker thread. `command` writes the
/// same table to the file that follows `option`.
void export_table(Workspace& workspace, QWidget* parent, const QString& name,
                  const std::function<void(const std::filesystem::path&)>& write, const CommandPtr& command,
                  const char* option = "-o");

}  // namespace hiclens::ui
