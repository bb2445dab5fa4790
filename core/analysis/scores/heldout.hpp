#pragma once

#include <array>
#include "contacts/contact_map.hpp"

namespace hiclens {

/// Bits gained per hidden contact over knowing only the distance decay, on diagonals 2 to 99.
struct HeldoutScore {
  /// Each diagonal is rescaled, and the map is blended with a flat one by its best share. Fair to
  /// methods without units, but blind to invented structure.
  double forgiving = 0;
  /// One scale a chromosome and no blend: invented structure and overconfidence make it fall.
  double strict = 0;
  /// The hidden contacts that were scored. With none, both scores are 0.
  double contacts = 0;
  /// The forgiving score on diagonals 2 to 9, 10 to 39 and 40 to 99; NaN without hidden contacts there.
  std::array<double, 3> by_distance{};
};

/// `predicted` must have been made without `hidden`, on the same bins. Only the chromosomes
/// that overlap `touching` are scored.
[[nodiscard]] HeldoutScore score_heldout(const ContactMap& predicted, const ContactMap& hidden,
                                         const Job& job, BinRange touching = {0, max_bins});

}  // namespace hiclens
