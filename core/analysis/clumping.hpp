#pragma once

#include <array>

#include "analysis/cell_profile.hpp"
#include "analysis/distance_decay.hpp"

namespace hiclens {

/// Counts pairs of contacts that share a square of 1, 2, 4 or 16 bins, near the diagonal and away
/// from it. Set against chance, this tells a network how much structure the cell really has.
class ClumpCounter {
 public:
  static constexpr BinRange distances{2, 130};

  /// Cis pixels must come in row order.
  void add(const Pixel& pixel, Bin chromosome_begin);

  /// `cell` must have its coverage and expected counts.
  [[nodiscard]] Clumping against_chance(const CellProfile& cell,
                                        const std::vector<Diagonals>& diagonals) const;

 private:
  static constexpr std::array<Bin, 4> square_sizes{1, 2, 4, 16};

  struct Square {
    Bin first_row = -1;
    double contacts = 0;
  };

  static std::size_t measure(std::size_t size_index, BinCount distance) {
    return (2 * size_index) + (distance >= distances.begin + square_sizes.back() ? 1 : 0);
  }

  std::array<std::array<Square, distances.end>, square_sizes.size()> open_squares_{};
  std::array<double, 2 * square_sizes.size()> pairs_{};
};

}  // namespace hiclens
