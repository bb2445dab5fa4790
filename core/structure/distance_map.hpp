#pragma once

#include <cstdint>
#include <vector>

#include "structure/structure.hpp"

namespace hiclens {

/// The distances between a structure's beads, in bead spacings, for any pair of `bins`. Of two
/// homologues the nearer counts. `usable` is set to 0 for bins without a bead.
[[nodiscard]] MapPtr distance_map(const Structure& structure, const Bins& bins,
                                  std::vector<std::uint8_t>& usable);

}  // namespace hiclens
