#pragma once

#include <cstdint>
#include <vector>

#include "structure/structure.hpp"

namespace hiclens {

/// Whether some chromosome has two chains.
[[nodiscard]] bool has_homologues(const Structure& structure);

/// The distances between the beads at the bins' middles, in bead spacings. Of a chromosome with two chains
/// it takes that of `homologue`. `usable` gets 0 for the bins without a bead.
[[nodiscard]] MapPtr distance_map(const Structure& structure, Homologue homologue, const Bins& bins,
                                  std::vector<std::uint8_t>& usable);

}  // namespace hiclens
