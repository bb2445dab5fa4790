#pragma once

#include "io/text/parsed_table.hpp"

namespace hiclens {

/// Decides whether a table's numbers are positions, bin starts, midpoints, or bin numbers from 0 or 1,
/// records that with the bin size (0 for positions), and rewrites them as 0-based positions or bin starts.
/// This holds for every layout. `genome` may be null, if it is not known yet.
void settle_coordinates(const std::filesystem::path& file, ParsedTable& table, const GenomePtr& genome,
                        const ImportOptions& options);

}  // namespace hiclens
