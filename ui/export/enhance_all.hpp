#pragma once

#include "study/project/project_file.hpp"

class QWidget;

namespace hiclens::ui {

struct Workspace;

/// Asks which cells to enhance and where to, with an estimate of time and disk, and queues the batch.
void enhance_all(Workspace& workspace, QWidget* parent);

/// Queues a batch, new or unfinished, and records it in the project. Finished cells are not redone.
void run_enhancement(Workspace& workspace, QWidget* parent, const SavedBatch& batch);

}  // namespace hiclens::ui
