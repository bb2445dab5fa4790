#include "analysis/compartments.hpp"

#include <cmath>
#include <numeric>

#include "analysis/insulation.hpp"
#include "analysis/statistics.hpp"
#include "base/random.hpp"

namespace hiclens {
namespace {

constexpr double distance_ratio = 1.03;
constexpr double clipped_above = 0.999;
constexpr int most_iterations = 1000;

/// A symmetric matrix over the bins that have contacts.
struct Dense {
  std::vector<Bin> bins;
  std::vector<double> values;

  [[nodiscard]] std::size_t size() const { return bins.size(); }
  [[nodiscard]] std::size_t distance(std::size_t entry) const {
    return std::abs(bins[entry / size()] - bins[entry % size()]);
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

void to_enrichment(Dense& matrix, Bin bins) {
  const std::vector<std::size_t> group = distance_groups(bins);
  std::vector<double> sums(group.back() + 1);
  std::vector<double> counts(sums.size());
  for (std::size_t entry = 0; entry < matrix.values.size(); ++entry) {
    const std::size_t distance = matrix.distance(entry);
    if (distance < ignored_diagonals) matrix.values[entry] = 1;
    sums[group[distance]] += matrix.values[entry];
    ++counts[group[distance]];
  }
  for (std::size_t entry = 0; entry < matrix.values.size(); ++entry) {
    if (const std::size_t own = group[matrix.distance(entry)]; sums[own] > 0)
      matrix.values[entry] *= counts[own] / sums[own];
  }
  const double top = quantile(matrix.values, clipped_above);
  for (double& value : matrix.values) value = std::min(value, top) - 1;
}

/// By power iteration, with the length of the square root of its eigenvalue.
std::vector<double> leading_eigenvector(const Dense& matrix, const Job& job) {
  Random random = random_stream(0, 0);
  std::vector<double> vector(matrix.size());
  for (double& value : vector) value = uniform(random, -1, 1);
  std::vector<double> next(vector.size());
  double length = 0;
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    job.check();
    for (std::size_t row = 0; row < next.size(); ++row) {
      next[row] = std::transform_reduce(vector.begin(), vector.end(), &matrix.values[row * next.size()], 0.0);
    }
    length = std::sqrt(std::inner_product(next.begin(), next.end(), next.begin(), 0.0));
    if (length == 0) break;
    for (double& value : next) value /= length;
    const double agreement = std::abs(std::inner_product(next.begin(), next.end(), vector.begin(), 0.0));
    std::swap(vector, next);
    if (iteration > 0 && agreement > 1 - 1e-14) break;
  }
  for (double& value : vector) value *= std::sqrt(length);
  return vector;
}

}  // namespace

std::vector<double> compartment_eigenvector(const ContactMap& map, BinRange chromosome,
                                            std::span<const double> gc, const Job& job) {
  std::vector<double> track(chromosome.size(), missing);
  Dense matrix = dense_matrix(map, chromosome, job);
  if (matrix.size() <= ignored_diagonals + 3) return track;
  to_enrichment(matrix, chromosome.size());
  for (std::size_t at = 0; const double value : leading_eigenvector(matrix, job))
    track[matrix.bins[at++]] = value;
  if (spearman(track, gc) < 0) {
    for (double& value : track) value = -value;
  }
  return track;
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
