#include "methods/neural/tile_examples.hpp"

#include <cmath>

#include "contacts/sampling.hpp"

namespace hiclens {

std::vector<TileExample> draw_tile_examples(const std::vector<DataSet>& sets, std::span<const double> ratios,
                                            Random& random) {
  constexpr int tiles_per_draw = 8;
  const DataSet& set = draw_set(sets, random);
  const SparseMap& cell = *set.cells[uniform_below(random, std::ssize(set.cells))];
  const Bin busy = cell.pixels()[uniform_below(random, std::ssize(cell.pixels()))].row;
  const BinRange bins = cell.bins().of(cell.bins().chromosome_of(busy));
  const SparseMap cis(cell.bins(), cell.fetch(bins, bins, {}));
  const ScaledChromosome whole(cis, bins, usual_percentile, {});
  const ScaledChromosome thinned(
      *split_by_fraction(cis, ratios[uniform_below(random, std::ssize(ratios))], random).kept, bins,
      usual_percentile, {});
  std::vector<TileExample> examples;
  for (int tile = 0; tile < tiles_per_draw; ++tile) {
    // Far tiles are nearly empty and teach little, so half are on the diagonal.
    const auto distance = static_cast<Bin>(
        uniform(random) < 0.5 ? 0 : tile_side * (0.75 + (2.5 * std::pow(uniform(random), 2))));
    Bin row =
        bins.begin + static_cast<Bin>(uniform_below(random, std::max(bins.size() - tile_side - distance, 1)));
    Bin column = row + distance;
    if (uniform(random) < 0.5) std::swap(row, column);
    const TileExample example{thinned.tile(row, column), whole.tile(row, column)};
    if (distance > 0 ? !cis.pixels().empty() : !is_empty(example.target)) examples.push_back(example);
  }
  return examples;
}

}  // namespace hiclens
