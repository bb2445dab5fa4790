#pragma once

#include "io/text/parsed_table.hpp"

namespace hiclens {

/// Decides whether a table's numbers are positions, bin starts, midpoints or bin numbers, records
/// that with the bin size (0 for positions), and rewrites them as 0-based positions or bin starts.
void settle_coordinates(const std::filesystem::path& file, ParsedTable& table, const ImportOptions& options);

}  // namespace hiclens
