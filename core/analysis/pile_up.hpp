#pragma once

#include "analysis/expected.hpp"
#include "analysis/raster.hpp"

namespace hiclens {

/// The average of a map around many places.
class PileUp {
 public:
  /// Bins on either side of the centre.
  static constexpr BinCount flank = 15;
  static constexpr BinCount side = (2 * flank) + 1;

  /// Adds the square around a pixel of `chromosome`, if all of it lies inside. A site is a pixel on
  /// the diagonal. `usable` covers the genome, and `insulation` the chromosome.
  void add(const ContactMap& map, BinRange chromosome, Bin row, Bin column,
           std::span<const std::uint8_t> usable, const Expected& expected, std::span<const double> insulation,
           const Job& job);

  [[nodiscard]] int places() const { return places_; }
  /// Observed over expected, each summed over the places.
  [[nodiscard]] Raster enrichment() const;
  /// Mean insulation around the sites, or around both anchors of the loops.
  [[nodiscard]] std::vector<double> insulation() const;

 private:
  int places_ = 0;
  std::vector<double> observed_ = std::vector<double>(side * side);
  std::vector<double> expected_ = std::vector<double>(side * side);
  std::vector<double> insulation_ = std::vector<double>(side);
  std::vector<double> scored_ = std::vector<double>(side);
};

}  // namespace hiclens
