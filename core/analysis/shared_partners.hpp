#pragma once

#include <vector>

#include "contacts/band.hpp"

namespace hiclens {

/// One way of counting the places that two loci both touch.
struct PartnerScale {
  /// Partners within about this many bins of each other are one place. A divisor of 48.
  Bin width;
  /// Nearer cis contacts are left out.
  BinCount least_distance;
};

/// For each bin, the bins that it touches anywhere in the genome. A single cell is one folded
/// structure, so two loci that touch the same third place are likely to be close themselves.
class PartnerIndex {
 public:
  /// In a map with more pixels than this for each occupied bin, all loci share partners. The index
  /// is then left empty, which also bounds its memory and time.
  static constexpr std::size_t most_pixels_per_bin = 48;
  static constexpr std::size_t most_pixels = 30'000'000;

  PartnerIndex() = default;
  /// `pairs`: the map's off-diagonal pixels.
  PartnerIndex(const Bins& bins, const std::vector<std::pair<Bin, Bin>>& pairs);

  [[nodiscard]] bool empty() const { return partners_.empty(); }
  [[nodiscard]] std::size_t bytes() const {
    return (starts_.size() * 4) + (partners_.size() * sizeof(Partner));
  }

  /// For each pixel of a window on `chromosome`, how many places its two bins share. Places are
  /// counted on two grids, half a width apart.
  [[nodiscard]] Band shared(BinRange chromosome, BinRange rows, BinRange distances, PartnerScale scale) const;

 private:
  struct Partner {
    /// Its bin, on an axis where each chromosome starts afresh on every grid.
    std::uint32_t place;
    /// In bins; the largest number for trans.
    BinCount distance;
  };

  std::vector<std::uint32_t> starts_;
  std::vector<Partner> partners_;
};

}  // namespace hiclens
