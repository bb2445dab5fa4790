#pragma once

#include "io/catalog.hpp"

namespace hiclens {

/// The sum of `cells`' raw counts, usable wherever a cell is. The cells are read one by one, again
/// for each resolution, so none needs to stay in memory.
[[nodiscard]] CellEntry pooled_cell(const std::string& name, std::vector<CellEntry> cells);

/// The same cells, each thinned at random to the depth of the shallowest, at each resolution.
[[nodiscard]] std::vector<CellEntry> depth_matched_cells(const std::vector<CellEntry>& cells,
                                                         std::uint64_t seed);

}  // namespace hiclens
