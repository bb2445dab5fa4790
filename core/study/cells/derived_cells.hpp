#pragma once

#include "io/cells/catalog.hpp"

namespace hiclens {

/// The sum of `cells`' raw counts, usable wherever a cell is. The cells are read one by one, again
/// for each resolution, so none needs to stay in memory.
[[nodiscard]] CellEntry pooled_cell(const std::string& name, std::vector<CellEntry> cells);

/// The same cells, each thinned at random to the depth of the shallowest, at each resolution.
[[nodiscard]] std::vector<CellEntry> depth_matched_cells(const std::vector<CellEntry>& cells,
                                                         std::uint64_t seed);

/// Each contact is kept with chance `fraction`.
[[nodiscard]] CellEntry thinned_cell(const CellEntry& cell, double fraction, std::uint64_t seed);

/// Only the contacts within `region`.
[[nodiscard]] CellEntry cropped_cell(const CellEntry& cell, const std::string& region);

/// The genome that holds every cell, and the finest resolution that all can give. Refuses cells that cannot
/// be pooled.
[[nodiscard]] SourceInfo describe_pool(const std::string& name, const std::vector<const SourceInfo*>& cells);

}  // namespace hiclens
