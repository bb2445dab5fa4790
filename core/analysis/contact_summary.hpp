#pragma once

#include <array>

#include "contacts/source.hpp"

namespace hiclens {

/// A cell's quality figures.
struct ContactSummary {
  /// Cis contacts from this distance on are long-range.
  static constexpr Bp long_range = 2'000'000;
  /// Up to here they lie in the band that mitotic cells are rich in (Nagano et al. 2017).
  static constexpr Bp mitotic_range = 12'000'000;
  /// Distances are counted in steps of a quarter of a power of ten, from 1 kb to 1 Gb.
  static constexpr int decay_steps = 24;
  [[nodiscard]] static double decay_edge(int step);

  double contacts = 0;
  double cis = 0;
  double cis_long_range = 0;
  double mitotic = 0;
  /// Cis contacts by distance. Those under 1 kb, or within one stored bin, are not in it.
  std::array<double, decay_steps> by_distance{};
  /// The length of the chromosomes that have cis contacts, and a place that has many.
  Bp covered_length = 0;
  Region busy_place;

  /// `part` as a share of all contacts; 0 if there are none.
  [[nodiscard]] double share(double part) const { return contacts > 0 ? part / contacts : 0; }
  /// About how many cis contacts span at least `distance`.
  [[nodiscard]] double cis_beyond(Bp distance) const;
  /// Far deeper than any single cell: 5,000 cis contacts a megabase are 15 million in a mammal.
  [[nodiscard]] bool is_as_deep_as_bulk() const {
    return cis > 5000e-6 * static_cast<double>(covered_length);
  }
  void add(const ContactSummary& other);
};

/// From exact positions if the source has them, otherwise from its finest bins that can be
/// read in a second or two.
[[nodiscard]] ContactSummary summarise(const ContactSource& source, const std::optional<Region>& only,
                                       const Job& job);

/// Off-diagonal contacts.
[[nodiscard]] double depth_of(const ContactMap& map, const Job& job);

}  // namespace hiclens
