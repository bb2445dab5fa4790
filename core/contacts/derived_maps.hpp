#pragma once

// Maps that are worked out from another map when they are read, so that size costs no memory.

#include "contacts/contact_map.hpp"

namespace hiclens {

/// Sums into bins of `resolution`, a multiple of the map's own.
[[nodiscard]] MapPtr coarsened(MapPtr map, Bp resolution);

/// A mask of `fine` bins on `coarse` ones, each of which is usable if any of its parts is. An empty one stays
/// empty.
[[nodiscard]] std::vector<std::uint8_t> coarsened_mask(std::span<const std::uint8_t> usable, const Bins& fine,
                                                       const Bins& coarse);

/// Each pixel times the weights of its two bins. Pixels of a bin whose weight is NaN are left out.
[[nodiscard]] MapPtr weighted(MapPtr map, std::vector<double> weights);

/// Only the pixels whose two ends both lie in `bins`.
[[nodiscard]] MapPtr cropped(MapPtr map, BinRange bins);

/// In memory: the pixels within each of `parts`, which become the chromosomes of a small genome.
[[nodiscard]] SparseMapPtr extracted(const ContactMap& map, std::span<const BinRange> parts, const Job& job);

}  // namespace hiclens
