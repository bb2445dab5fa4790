#pragma once

#include "contacts/contact_map.hpp"

namespace hiclens {

/// One chromosome's mean value by distance in bins, over usable pixels, as cooltools defines it.
struct Expected {
  std::vector<double> mean;
  /// Smoothed over the logarithm of distance. The first two diagonals stay as they are.
  std::vector<double> smooth;

  [[nodiscard]] std::size_t bytes() const { return 2 * mean.size() * sizeof(double); }
};

/// `usable` has an entry for each bin of the genome. Smoothing does not cross the diagonal `edge`,
/// where predictions end (0 for none).
[[nodiscard]] Expected expected_by_distance(const ContactMap& map, BinRange chromosome,
                                            std::span<const std::uint8_t> usable, Bin edge, const Job& job);

/// The mean value of the usable pixels between two chromosomes, the earlier first.
[[nodiscard]] double expected_between(const ContactMap& map, BinRange first, BinRange second,
                                      std::span<const std::uint8_t> usable, const Job& job);

}  // namespace hiclens
