#pragma once

#include <functional>

namespace hiclens::ui {

struct Workspace;

/// Opens simulated cells with their types as labels and groups. They are made on first use, and
/// kept with the program's own data so that a project can refer to them.
void open_example(Workspace& workspace, const std::function<void()>& then);

/// Simulated cells must not be pooled, imputed or clustered with measured ones.
void close_example(Workspace& workspace);

}  // namespace hiclens::ui
