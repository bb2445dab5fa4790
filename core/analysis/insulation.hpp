#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "contacts/contact_map.hpp"

namespace hiclens {

/// The diagonals nearest the main one are left out, as cooltools does by default.
inline constexpr BinCount ignored_diagonals = 2;
inline constexpr BinCount least_insulation_window = 2;

/// One chromosome's insulation, bin by bin, as cooltools defines it.
struct Insulation {
  /// log2 of the diamond's mean over the chromosome's median; NaN where that is not finite.
  std::vector<double> score;
  /// The diamond's sum, and its pixels between usable bins.
  std::vector<double> contacts;
  std::vector<double> valid_pixels;
  /// The prominence of each local minimum; NaN elsewhere.
  std::vector<double> strength;
};

/// The diamond of bin i is the pixels (i - a, i + b) with a and b below `window` bins.
/// `usable` has an entry for each bin of `chromosome`; if it is empty, every bin is usable.
[[nodiscard]] Insulation measure_insulation(const ContactMap& map, BinRange chromosome, BinCount window,
                                            std::span<const std::uint8_t> usable, const Job& job);

/// For each bin i, the sum of the usable pixels (i - a, i + b) with a and b in `offsets`, less the
/// ignored diagonals.
[[nodiscard]] std::vector<double> sum_squares(const ContactMap& map, BinRange chromosome, BinRange offsets,
                                              std::span<const std::uint8_t> usable, const Job& job);

/// The pixels between usable bins in each bin's diamond.
[[nodiscard]] std::vector<double> valid_diamond_pixels(Bin bins, BinCount window,
                                                       std::span<const std::uint8_t> usable);

/// Only a bin with 66% of a whole diamond can be a boundary.
[[nodiscard]] bool is_mostly_valid(double valid_pixels, BinCount window);

/// For each bin of a chromosome, whether that holds of its diamond.
[[nodiscard]] std::vector<bool> mostly_valid_bins(std::span<const std::uint8_t> usable, BinCount window);

/// A minimum of the insulation score that may be a boundary.
struct Dip {
  LocalBin bin;
  /// Its prominence.
  double strength = 0;
  /// The same fall in the root of the contacts, where counting noise is about 0.5. A dip among many
  /// contacts is surer than an equally strong one among few.
  double evidence = 0;
};

/// Unlike `Insulation::strength` this counts a level floor, at its middle, and a diamond without any contact.
/// The diamond must lie mostly on `usable` bins. `typical_contacts` are the raw contacts that each diamond
/// would hold at a score of 0.
[[nodiscard]] std::vector<Dip> find_dips(const Insulation& insulation, BinCount window,
                                         std::span<const std::uint8_t> usable,
                                         std::span<const double> typical_contacts);

/// For each strict local minimum of `track`, how far the track rises on its lower side before it
/// falls below that minimum. NaN values are passed over.
[[nodiscard]] std::vector<double> minima_prominence(std::span<const double> track);

}  // namespace hiclens
