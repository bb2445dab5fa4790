#pragma once

#include "study/maps/traced_map.hpp"

namespace hiclens {

/// The dips that coverage and chance alone give `chromosome`. Stretches of the chromosomes that are about
/// as deep are shuffled along their diagonals, keeping each bin's coverage, and then enhanced and corrected
/// as `subject` was. Those chromosomes share the result.
[[nodiscard]] std::shared_ptr<const BoundaryNull> boundary_null(const TracedMap& subject, int chromosome,
                                                                BinCount window, std::uint64_t seed,
                                                                const Job& job);

}  // namespace hiclens
