#pragma once

#include "contacts/contact_map.hpp"

namespace hiclens {

/// Of a boundary, as Crane et al. have it.
inline constexpr double least_crane_strength = 0.1;

/// Insulation as Crane et al. (2015) define it, for one chromosome.
struct CraneInsulation {
  /// log2 of each square's mean over the chromosome's mean; NaN near the ends and where it is 0.
  std::vector<double> score;
  /// At each boundary, the fall of the score's slope across it; NaN elsewhere.
  std::vector<double> strength;
};

/// The square of bin i is the `window` rows before it by the `window` columns after it. The slope
/// is taken over a fifth of the window to either side, and valleys of strength 0.1 are boundaries,
/// as in the article. `usable` has an entry for each bin of `chromosome`.
[[nodiscard]] CraneInsulation crane_insulation(const ContactMap& map, BinRange chromosome, BinCount window,
                                               std::span<const std::uint8_t> usable, const Job& job);

}  // namespace hiclens
