#pragma once

#include "base/job.hpp"
#include "io/text/table_layout.hpp"

namespace hiclens {

/// Reads on until it is clear whether a column of unknown meaning tells cells apart, and gives it that role.
/// Asks if it only may. A column that starts with one value is followed to the end, since rows may be sorted
/// by cell.
void find_cell_columns(const std::filesystem::path& file, TableLayout& layout, const Job& job);

}  // namespace hiclens
