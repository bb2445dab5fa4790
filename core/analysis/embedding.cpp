#include "analysis/embedding.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/compiler.hpp"

namespace hiclens {
namespace {

constexpr Bp largest_place = 1'000'000;
constexpr Bp least_places = 200;
/// In places: the main diagonal, the next, then octaves. Contacts beyond the last are not used.
constexpr std::array<Bin, 6> distance_ends{1, 2, 4, 8, 16, 40};
/// The first two steps have one feature a place; the others one for each side.
constexpr std::size_t kinds = (2 * distance_ends.size()) - 2;
constexpr Eigen::Index components = 20;
/// Of the negative binomial that residuals are measured by.
constexpr float dispersion = 0.1F;
constexpr float largest_residual = 4;

/// [kind][place]
std::vector<float> count_features(const ContactMap& map, const Bins& places, const Job& job) {
  std::vector<float> counts(kinds * places.size());
  const auto factor = static_cast<Bin>(places.resolution() / map.bins().resolution());
  for (int chromosome = 0; chromosome < places.genome().size(); ++chromosome) {
    const BinRange bins = map.bins().of(chromosome);
    const Bin first = places.of(chromosome).begin;
    for (const BinRange rows : map.blocks(bins)) {
      for (const Pixel& pixel :
           map.fetch(rows, rows.widened(0, factor * distance_ends.back()).within(bins), job)) {
        const Bin left = first + ((pixel.row - bins.begin) / factor);
        const Bin right = first + ((pixel.column - bins.begin) / factor);
        const std::size_t step =
            std::ranges::upper_bound(distance_ends, right - left) - distance_ends.begin();
        if (step == distance_ends.size()) continue;
        counts[(step * places.size()) + left] += static_cast<float>(pixel.value);
        if (step >= 2)
          counts[((step + distance_ends.size() - 2) * places.size()) + right] +=
              static_cast<float>(pixel.value);
      }
    }
  }
  return counts;
}

/// Against the cell's own total of each kind, spread as `shares` has it. The result has length 1.
HICLENS_VECTORISED void to_residuals(std::vector<float>& counts, const std::vector<float>& shares) {
  const std::size_t places = counts.size() / kinds;
  for (std::size_t first = 0; first < counts.size(); first += places) {
    const float total = std::reduce(&counts[first], &counts[first] + places);
    for (std::size_t at = first; at < first + places; ++at) {
      const float mean = total * shares[at];
      counts[at] = std::clamp((counts[at] - mean) / std::sqrt(mean + (dispersion * mean * mean) + 0.05F),
                              -largest_residual, largest_residual);
    }
  }
  const float length = std::sqrt(std::transform_reduce(counts.begin(), counts.end(), counts.begin(), 0.0F));
  // A cell that equals the mean has only rounding errors left, which must not be blown up.
  for (float& value : counts) value = length > 1e-2F ? value / length : 0;
}

Embedding weighted_by_signal(const Components& found) {
  const Eigen::ArrayXd variances = found.variances;
  const double noise = variances.size() < components ? 0 : variances.minCoeff();
  const Vector weights = (variances > noise).select((1 - (noise / variances)).sqrt(), 0);
  const Matrix scores = found.scores * weights.asDiagonal();
  const Eigen::ArrayXd lengths = scores.rowwise().norm();
  const Vector inverse_lengths = (lengths > 1e-6).select(lengths.inverse(), 0);
  return {scores, inverse_lengths.asDiagonal() * scores};
}

}  // namespace

Bp place_size(const Genome& genome, Bp resolution) {
  Bp length = 0;
  for (const Chromosome& chromosome : genome.chromosomes()) length += chromosome.length;
  return resolution * std::max<Bp>(std::min(largest_place, length / least_places) / resolution, 1);
}

Embedding embed_cells(const Bins& bins, std::size_t cells, const MapOfCell& map_of, const Job& job) {
  const Bins places(bins.shared_genome(), place_size(bins.genome(), bins.resolution()));
  const std::size_t features = kinds * places.size();

  SpillFile file;
  std::vector<std::uint64_t> stored;
  std::vector<double> sums(features);
  job.part(0, 0.6).pipeline(
      cells,
      [&](std::size_t cell) { return count_features(*map_of(cell, job.alone()), places, job.alone()); },
      [&](const std::vector<float>& counts) {
        std::ranges::transform(counts, sums, sums.begin(), std::plus());
        stored.push_back(file.append(counts));
      });
  std::vector<float> shares(features);
  std::vector<std::size_t> used;
  for (std::size_t first = 0; first < features; first += places.size()) {
    const double total = std::reduce(&sums[first], &sums[first] + places.size());
    for (std::size_t at = first; at < first + places.size(); ++at) {
      if (sums[at] > 0) shares[used.emplace_back(at)] = static_cast<float>(sums[at] / total);
    }
  }
  if (used.empty()) return {Matrix::Zero(cells, 1), Matrix::Zero(cells, 1)};
  const auto fill = [&](std::size_t cell, std::span<double> row) {
    std::vector<float> values = file.read<float>(stored[cell], 0, features);
    to_residuals(values, shares);
    std::ranges::transform(used, row.begin(), [&](std::size_t at) { return values[at]; });
  };
  return weighted_by_signal(streamed_components(cells, used.size(), fill, components, job.part(0.6, 1)));
}

}  // namespace hiclens
