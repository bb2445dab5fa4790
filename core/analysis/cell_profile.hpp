#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "analysis/shared_partners.hpp"
#include "contacts/band.hpp"
#include "contacts/contact_map.hpp"

namespace hiclens {

/// The kinds of contact end that are counted for each bin.
enum Coverage : std::uint8_t { on_diagonal, to_the_right, to_the_left, far_or_trans };
inline constexpr int coverage_kinds = 4;
/// Bins: contacts at this distance and beyond count as `far_or_trans`.
inline constexpr BinCount far_distance = 128;

/// Eight measures of how contacts clump together and four of how coverage varies. All are logs of
/// observed over expected, so they are near 0 for a shuffled cell.
using Clumping = std::array<float, 12>;

struct ChromosomeProfile {
  /// Smoothed mean count of a pixel between usable bins, by distance. Empty without contacts.
  std::vector<float> expected;
  /// Mean over usable bins.
  std::array<float, coverage_kinds> mean_coverage{};
};

/// What one pass over a whole cell tells about it. A region's prediction needs only this and the
/// contacts nearby, which is why regions join without seams.
struct CellProfile {
  MapPtr map;
  std::array<std::vector<float>, coverage_kinds> coverage;
  /// 0 in gaps: runs of empty bins too long to be chance at this depth.
  std::vector<std::uint8_t> usable;
  std::vector<ChromosomeProfile> chromosomes;
  Clumping clumping{};
  PartnerIndex partners;
  /// Off-diagonal contacts nearer than `far_distance`.
  double near_contacts = 0;
  /// Which cell of its cohort it is, for methods that use many.
  std::size_t number = 0;
  bool whole_counts = true;
  bool has_negative_values = false;

  [[nodiscard]] std::size_t bytes() const {
    return (usable.size() * (1 + (coverage_kinds * sizeof(float)))) + partners.bytes();
  }
};

/// `distances`: how many diagonals `expected` covers at least.
[[nodiscard]] CellProfile profile_cell(MapPtr map, BinCount distances, const Job& job);

/// What the distance decay alone expects of each pixel. Zero in gaps, on the diagonal and outside the
/// chromosome.
[[nodiscard]] Band decay_band(const CellProfile& cell, int chromosome, BinRange rows, BinRange distances);

}  // namespace hiclens
