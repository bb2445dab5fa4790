#include "contacts/tiles.hpp"

#include <algorithm>
#include <cmath>

namespace hiclens {

ScaledChromosome::ScaledChromosome(Pixels cis, BinRange bins, double percentile)
    : pixels_(std::move(cis)), bins_(bins) {
  std::vector<double> values;
  for (const Pixel& pixel : pixels_) values.insert(values.end(), pixel.distance() == 0 ? 1 : 2, pixel.value);
  if (values.empty()) return;
  const double from_top = (1 - (percentile / 100)) * ((static_cast<double>(bins.size()) * bins.size()) - 1);
  const auto ranked = [&](double rank) {
    if (rank >= static_cast<double>(values.size())) return 0.0;
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::ranges::nth_element(values, place, std::greater());
    return *place;
  };
  // In a sparse cell the percentile is 0, where the authors' program would divide by it.
  ceiling_ = std::max(std::lerp(ranked(from_top), ranked(from_top + 1), from_top - std::floor(from_top)),
                      std::ranges::min(values));
}

Tile ScaledChromosome::tile(Bin row, Bin column) const {
  Tile tile{};
  const BinRange rows{row, row + tile_side};
  const BinRange columns{column, column + tile_side};
  const auto place = [&](Bin y, Bin x, double value) {
    if (rows.contains(y) && columns.contains(x))
      tile[((y - row) * tile_side) + x - column] = static_cast<float>(std::min(value / ceiling_, 1.0));
  };
  const Bin first = std::min(row, column);
  for (auto pixel = std::ranges::lower_bound(pixels_, first, {}, &Pixel::row);
       pixel != pixels_.end() && pixel->row < first + tile_side; ++pixel) {
    place(pixel->row, pixel->column, pixel->value);
    place(pixel->column, pixel->row, pixel->value);
  }
  return tile;
}

std::vector<Tile> schicedrn_tiles(const ScaledChromosome& chromosome) {
  constexpr Bin farthest = 120;
  const BinRange bins = chromosome.bins();
  std::vector<Tile> tiles;
  for (Bin row = bins.begin; row + tile_side < bins.end; row += tile_side) {
    for (Bin column = std::max(row - farthest, bins.begin);
         column <= row + farthest && column + tile_side < bins.end; column += tile_side) {
      tiles.push_back(chromosome.tile(row, column));
    }
  }
  return tiles;
}

}  // namespace hiclens
