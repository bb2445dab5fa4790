#include "analysis/compartments.hpp"

#include <cmath>
#include <numeric>

#include "analysis/gaps.hpp"
#include "analysis/insulation.hpp"
#include "numerics/eigenvectors.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

constexpr double distance_ratio = 1.03;
constexpr double clipped_above = 0.999;
constexpr std::size_t blended_eigenvectors = 3;

/// A symmetric matrix over the bins that have contacts.
struct Dense {
  std::vector<Bin> bins;
  std::vector<double> values;

  [[nodiscard]] std::size_t size() const { return bins.size(); }
  /// Calls `visit(entry, distance in bins)`.
  void for_each(const auto& visit) const {
    for (std::size_t entry = 0; const Bin row : bins) {
      for (const Bin column : bins) visit(entry++, std::abs(row - column));
    }
  }
};

Dense dense_matrix(const ContactMap& map, BinRange chromosome, const Job& job) {
  Pixels pixels;
  stream_pixels(map, chromosome, chromosome, job,
                [&](const Pixels& block) { pixels.insert(pixels.end(), block.begin(), block.end()); });
  std::vector<std::size_t> place(chromosome.size());
  for (const Pixel& pixel : pixels)
    place[pixel.row - chromosome.begin] = place[pixel.column - chromosome.begin] = 1;
  Dense matrix;
  for (Bin bin = 0; bin < chromosome.size(); ++bin) {
    if (place[bin] == 0) continue;
    place[bin] = matrix.size();
    matrix.bins.push_back(bin);
  }
  matrix.values.resize(matrix.size() * matrix.size());
  for (const Pixel& pixel : pixels) {
    const std::size_t row = place[pixel.row - chromosome.begin];
    const std::size_t column = place[pixel.column - chromosome.begin];
    matrix.values[(row * matrix.size()) + column] = matrix.values[(column * matrix.size()) + row] =
        pixel.value;
  }
  return matrix;
}

/// For each distance, its group: 0, and then log-spaced ones.
std::vector<std::size_t> distance_groups(Bin bins) {
  std::vector<std::size_t> groups(bins + 1);
  const auto edges = static_cast<int>(std::log(bins) / std::log(distance_ratio));
  for (int edge = 0; edge < edges; ++edge)
    groups[std::lrint(std::pow(bins, static_cast<double>(edge) / (edges - 1)))] = 1;
  std::partial_sum(groups.begin(), groups.end(), groups.begin());
  return groups;
}

/// For each distance, the mean entry in its group.
std::vector<double> mean_by_distance(const Dense& matrix, Bin bins) {
  const std::vector<std::size_t> group = distance_groups(bins);
  std::vector<double> sums(group.back() + 1);
  std::vector<double> counts(sums.size());
  matrix.for_each([&](std::size_t entry, BinCount distance) {
    sums[group[distance]] += matrix.values[entry];
    ++counts[group[distance]];
  });
  std::vector<double> means(bins);
  for (BinCount distance = 0; distance < bins; ++distance)
    means[distance] = sums[group[distance]] / counts[group[distance]];
  return means;
}

Dense ratios_of(Dense matrix, Bin bins) {
  matrix.for_each([&](std::size_t entry, BinCount distance) {
    if (distance < ignored_diagonals) matrix.values[entry] = 1;
  });
  const std::vector<double> expected = mean_by_distance(matrix, bins);
  matrix.for_each([&](std::size_t entry, BinCount distance) {
    if (expected[distance] > 0) matrix.values[entry] /= expected[distance];
  });
  const double top = quantile(matrix.values, clipped_above);
  for (double& value : matrix.values) value = std::min(value, top) - 1;
  return matrix;
}

Dense roots_of(Dense matrix, Bin bins) {
  for (double& value : matrix.values) value = std::sqrt(std::max(value, 0.0));
  const std::vector<double> means = mean_by_distance(matrix, bins);
  matrix.for_each([&](std::size_t entry, BinCount distance) {
    matrix.values[entry] = distance < ignored_diagonals ? 0 : matrix.values[entry] - means[distance];
  });
  return matrix;
}

/// Gives `vector` the length at which its products best fit observed over expected, less 1.
void scale_to_ratios(std::vector<double>& vector, const Dense& observed, Bin bins) {
  const std::vector<double> expected = mean_by_distance(observed, bins);
  double excess = 0;
  double squares = 0;
  observed.for_each([&](std::size_t entry, BinCount distance) {
    if (distance < ignored_diagonals) return;
    const double product = vector[entry / observed.size()] * vector[entry % observed.size()];
    excess += product * (observed.values[entry] - expected[distance]);
    squares += product * product * expected[distance];
  });
  for (double& value : vector) value *= squares > 0 ? std::sqrt(std::abs(excess) / squares) : 0;
}

/// One vector from several, each by how well it follows the guide and how strong it is. Where arms or chance
/// are as strong as compartments, no single eigenvector is the compartments'.
std::vector<double> blend_of(const std::vector<Eigenpair>& pairs, std::span<const double> agreements) {
  std::vector<double> blend(pairs.front().vector.size());
  for (std::size_t rank = 0; rank < pairs.size(); ++rank) {
    const double share = agreements[rank] * std::pow(pairs[rank].value / pairs.front().value, 2);
    for (std::size_t at = 0; at < blend.size(); ++at) blend[at] += share * pairs[rank].vector[at];
  }
  const double length = std::sqrt(std::inner_product(blend.begin(), blend.end(), blend.begin(), 0.0));
  for (double& value : blend) value /= length;
  return blend;
}

/// Of length 1. `guide` has a value for each entry of a vector.
std::vector<double> compartment_vector(const std::vector<Eigenpair>& pairs, Enrichment enrichment,
                                       std::span<const double> guide) {
  std::vector<double> agreements;
  std::vector<double> merits;
  for (const Eigenpair& pair : pairs) {
    agreements.push_back(spearman(pair.vector, guide));
    merits.push_back(std::abs(agreements.back() * pair.value));
  }
  const bool is_guided = std::reduce(merits.begin(), merits.end()) > 0;
  const bool is_first_best = std::ranges::max_element(merits) == merits.begin();
  if (!is_guided || (enrichment == Enrichment::ratio && is_first_best)) return pairs.front().vector;
  return blend_of(pairs, agreements);
}

}  // namespace

std::vector<double> compartment_eigenvector(const ContactMap& map, BinRange chromosome, Enrichment enrichment,
                                            std::span<const double> guide, const Job& job) {
  std::vector<double> track(chromosome.size(), missing);
  const Dense observed = dense_matrix(map, chromosome, job);
  if (observed.size() <= ignored_diagonals + 3) return track;
  const auto enriched = enrichment == Enrichment::ratio ? ratios_of : roots_of;
  // cooltools goes by size, though only a positive eigenvalue means that like touches like.
  const EigenOrder order =
      enrichment == Enrichment::ratio ? EigenOrder::largest_in_size : EigenOrder::highest;
  const std::vector<Eigenpair> pairs = leading_eigenpairs(enriched(observed, chromosome.size()).values,
                                                          observed.size(), blended_eigenvectors, order, job);
  if (pairs.empty()) return track;
  std::vector<double> own_guide;
  own_guide.reserve(observed.bins.size());
  for (const Bin bin : observed.bins) own_guide.push_back(guide.empty() ? missing : guide[bin]);
  std::vector<double> vector = compartment_vector(pairs, enrichment, own_guide);
  for (double& value : vector) value *= std::sqrt(std::abs(pairs.front().value));
  if (enrichment == Enrichment::roots) scale_to_ratios(vector, observed, chromosome.size());
  for (std::size_t at = 0; at < vector.size(); ++at) track[observed.bins[at]] = vector[at];
  return track;
}

std::vector<double> near_contact_ratio(const ContactMap& raw, BinRange chromosome, const Job& job) {
  // In bins: 1 and 20 Mb for a mouse.
  const auto longest = static_cast<Bin>(raw.bins().genome().longest() / raw.bins().resolution());
  const Bin near = std::max(longest / 200, 1);
  const BinRange middle{(2 * near) + 1, std::max(longest / 10, 10 * near) + 1};
  // Fine bins' own pixels are mostly molecules that were never ligated.
  const Bin nearest = near > 1 ? 1 : 0;
  std::vector<double> near_sums(chromosome.size());
  std::vector<double> middle_sums(chromosome.size());
  stream_pixels(raw, chromosome, chromosome, job, [&](const Pixels& block) {
    for (const Pixel& pixel : block) {
      for (const Bin end : {pixel.row - chromosome.begin, pixel.column - chromosome.begin}) {
        if (pixel.distance() >= nearest && pixel.distance() <= near) near_sums[end] += pixel.value;
        if (middle.contains(pixel.distance())) middle_sums[end] += pixel.value;
      }
    }
  });
  std::ranges::transform(near_sums, middle_sums, near_sums.begin(), std::divides());
  return near_sums;
}

Filling filling_of(const ContactMap& raw, BinRange chromosome, const Job& job) {
  Filling filling;
  std::vector<std::uint8_t> occupied(chromosome.size());
  stream_pixels(raw, chromosome, chromosome, job, [&](const Pixels& block) {
    for (const Pixel& pixel : block) {
      if (pixel.distance() < ignored_diagonals) continue;
      ++filling.filled;
      occupied[pixel.row - chromosome.begin] = occupied[pixel.column - chromosome.begin] = 1;
    }
  });
  const std::vector<double> pixels = usable_pixels(occupied, std::max(chromosome.size(), ignored_diagonals));
  filling.pixels = std::reduce(pixels.begin() + ignored_diagonals, pixels.end());
  return filling;
}

std::vector<double> ab_score(const ContactMap& map, BinRange chromosome, std::span<const double> gc,
                             const Job& job) {
  std::vector<double> sums(chromosome.size());
  std::vector<double> contacts(chromosome.size());
  const auto add = [&](Bin bin, Bin partner, double value) {
    if (bin == partner || std::isnan(gc[partner - chromosome.begin])) return;
    sums[bin - chromosome.begin] += value * gc[partner - chromosome.begin];
    contacts[bin - chromosome.begin] += value;
  };
  stream_pixels(map, chromosome, chromosome, job, [&](const Pixels& block) {
    for (const Pixel& pixel : block) {
      add(pixel.row, pixel.column, pixel.value);
      add(pixel.column, pixel.row, pixel.value);
    }
  });
  std::ranges::transform(sums, contacts, sums.begin(), std::divides());
  return sums;
}

}  // namespace hiclens
