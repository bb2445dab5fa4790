#pragma once

// The square tiles that the published networks take, scaled as the ScHiCEDRN article does.

#include <algorithm>
#include <array>
#include <vector>

#include "contacts/contact_map.hpp"

namespace hiclens {

inline constexpr BinCount tile_side = 40;
inline constexpr std::size_t tile_pixels = std::size_t{tile_side} * tile_side;
/// Row by row.
using Tile = std::array<float, tile_pixels>;

/// A thinned tile and the tile of all the contacts.
struct TileExample {
  Tile input;
  Tile target;
};

/// The article's for human cells; for the fly it is 99.9.
inline constexpr double usual_percentile = 99.99;

/// One chromosome's contacts, clipped at a percentile of all its pixels, zeros included, and divided by that.
class ScaledChromosome {
 public:
  ScaledChromosome(Pixels cis, BinRange bins, double percentile = usual_percentile);
  ScaledChromosome(const ContactMap& map, BinRange bins, double percentile, const Job& job)
      : ScaledChromosome(map.fetch(bins, bins, job), bins, percentile) {}

  [[nodiscard]] BinRange bins() const { return bins_; }
  /// The tile with that corner, on either side of the diagonal. Zero outside the chromosome.
  [[nodiscard]] Tile tile(Bin row, Bin column) const;

 private:
  Pixels pixels_;
  BinRange bins_;
  double ceiling_ = 1;
};

[[nodiscard]] inline bool is_empty(const Tile& tile) {
  return std::ranges::all_of(tile, [](float value) { return value == 0; });
}

/// The article's tiles of a chromosome, in its order: side by side, up to 120 bins from the diagonal on both
/// sides.
[[nodiscard]] std::vector<Tile> schicedrn_tiles(const ScaledChromosome& chromosome);

}  // namespace hiclens
