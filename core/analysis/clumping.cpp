#include "analysis/clumping.hpp"

#include <cmath>
#include <numeric>

namespace hiclens {
namespace {

constexpr double prior_pairs = 3;

float log_ratio(double observed, double expected) {
  return static_cast<float>(std::log((std::max(observed, 0.0) + prior_pairs) / (expected + prior_pairs)));
}

/// Products of two kinds of coverage that are independent in a shuffled cell.
std::array<float, 4> coverage_agreement(const CellProfile& cell) {
  constexpr Bin lag = 8;
  std::array<double, 4> observed{};
  std::array<double, 4> expected{};
  const auto& [diagonal, right, left, far] = cell.coverage;
  for (int chromosome = 0; chromosome < std::ssize(cell.chromosomes); ++chromosome) {
    const BinRange bins = cell.map->bins().of(chromosome);
    double usable = 0;
    for (Bin bin = bins.begin; bin < bins.end; ++bin) {
      const double near = right[bin] + left[bin];
      observed[0] += static_cast<double>(right[bin]) * left[bin];
      observed[1] += diagonal[bin] * near;
      observed[2] += far[bin] * near;
      if (bin >= bins.begin + lag) observed[3] += static_cast<double>(right[bin]) * left[bin - lag];
      usable += cell.usable[bin];
    }
    const auto& mean = cell.chromosomes[chromosome].mean_coverage;
    const double near = mean[to_the_right] + mean[to_the_left];
    expected[0] += usable * mean[to_the_right] * mean[to_the_left];
    expected[1] += usable * mean[on_diagonal] * near;
    expected[2] += usable * mean[far_or_trans] * near;
  }
  expected[3] = expected[0];
  std::array<float, 4> ratios{};
  std::ranges::transform(observed, expected, ratios.begin(), log_ratio);
  return ratios;
}

}  // namespace

void ClumpCounter::add(const Pixel& pixel, Bin chromosome_begin) {
  const BinCount distance = pixel.distance();
  if (!distances.contains(distance)) return;
  for (std::size_t index = 0; index < square_sizes.size(); ++index) {
    const BinCount size = square_sizes[index];
    Square& square = open_squares_[index][(distance - distances.begin) / size];
    const Bin first_row = pixel.row - ((pixel.row - chromosome_begin) % size);
    if (square.first_row != first_row) square = {first_row, 0};
    pairs_[measure(index, distance)] += pixel.value * ((2 * square.contacts) + pixel.value - 1);
    square.contacts += pixel.value;
  }
}

Clumping ClumpCounter::against_chance(const CellProfile& cell,
                                      const std::vector<Diagonals>& diagonals) const {
  decltype(pairs_) by_chance{};
  for (std::size_t chromosome = 0; chromosome < diagonals.size(); ++chromosome) {
    const std::vector<float>& expected = cell.chromosomes[chromosome].expected;
    const std::vector<double>& pixels = diagonals[chromosome].pixels;
    if (expected.empty()) continue;
    const Bin end = std::min(distances.end, static_cast<Bin>(pixels.size()));
    for (std::size_t index = 0; index < square_sizes.size(); ++index) {
      const BinCount size = square_sizes[index];
      for (Bin first = distances.begin; first < end; first += size) {
        const auto from = expected.begin() + first;
        const double per_row = std::accumulate(from, from + std::min(size, end - first), 0.0);
        by_chance[measure(index, first)] += per_row * per_row * size * pixels[first];
      }
    }
  }
  Clumping clumping{};
  auto* const rest = std::ranges::transform(pairs_, by_chance, clumping.begin(), log_ratio).out;
  // Doubled, to vary about as much as the others.
  std::ranges::transform(coverage_agreement(cell), rest, [](float ratio) { return 2 * ratio; });
  return clumping;
}

}  // namespace hiclens
