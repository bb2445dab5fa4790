#pragma once

#include <span>
#include <vector>

#include "contacts/tiles.hpp"
#include "methods/neural/data_set.hpp"

namespace hiclens {

/// Draws a cell, a chromosome and one of `ratios`, keeps each contact with that chance, and cuts
/// tiles from both versions at random places along the diagonal.
[[nodiscard]] std::vector<TileExample> draw_tile_examples(const std::vector<DataSet>& sets,
                                                          std::span<const double> ratios, Random& random);

}  // namespace hiclens
