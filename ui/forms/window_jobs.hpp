#pragma once

// How the window runs the jobs that the command line runs.

#include "jobs/declare/command.hpp"
#include "jobs/declare/visitors.hpp"
#include "model/workspace.hpp"

namespace hiclens::ui {

using StudyPtr = std::shared_ptr<const Study>;

/// On a worker thread.
[[nodiscard]] RunHost window_host(MapStore& store, const StudyPtr& study, const Job& job);

/// Queues a whole job on the study as it is now, and reports what it wrote. `done` may be empty.
void queue_job(Workspace& workspace, QWidget* parent, const QString& title, const AnyJob& job,
               const std::function<void()>& done = {});

/// Queues the writing of something that the window holds. `file` is held meanwhile, and refused if it is one
/// of the open inputs. `command` does the same, and may be null.
void queue_output(Workspace& workspace, const std::filesystem::path& file, const CommandPtr& command,
                  const std::function<void(const Job&)>& write);

/// One message for all of `problems`: the first in full, the others as details.
void show_problems(QWidget* parent, const std::vector<ImportProblem>& problems);

}  // namespace hiclens::ui
