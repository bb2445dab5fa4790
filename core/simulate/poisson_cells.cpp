#include "simulate/poisson_cells.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>
#include <numeric>

#include "base/error.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

double poisson_count(Random& random, double mean) {
  // Most means of a whole genome are tiny, and the library's sampler is slow to set up.
  if (mean > 0.5) return static_cast<double>(poisson(random, mean));
  double count = 0;
  double left = uniform(random);
  double chance = left < 1 - mean ? 1 : std::exp(-mean);
  while ((left -= chance) > 0 && chance > 0) chance *= mean / ++count;
  return count;
}

}  // namespace

PoissonType helix_type(int type, int loci) {
  constexpr double pitch = 0.04;
  const double step = std::numbers::pi / std::array{4, 6, 12}.at(type);
  PoissonType helix{.intercept = 1 + (0.1 * type), .covariates = 0.1};
  for (int locus = 0; locus < loci; ++locus) {
    const double angle = locus * step;
    helix.coordinates.push_back({static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle)),
                                 static_cast<float>(pitch * angle / (2 * std::numbers::pi))});
  }
  return helix;
}

PoissonType k562_type(int type, std::vector<Point> coordinates) {
  return {std::move(coordinates), std::array{5.6, 6.3, 6.7}.at(type)};
}

Bins poisson_bins(std::size_t loci) {
  if (loci > PoissonType::most_loci)
    throw UserError(std::format("The simulator takes up to {} loci, not {}.", PoissonType::most_loci, loci));
  // A chromosome's length is limited, so a whole genome's loci get shorter bins.
  const Bp size = loci > 2000 ? 400'000 : 1'000'000;
  return {
      std::make_shared<Genome>("simulated", std::vector<Chromosome>{{"chr1", static_cast<Bp>(loci) * size}}),
      size};
}

PoissonCells::PoissonCells(const PoissonType& type, Bins bins, std::uint64_t seed)
    : bins_(std::move(bins)), seed_(seed) {
  Random random = random_stream(seed, 0);
  std::vector<double> biases(type.coordinates.size());
  for (double& bias : biases) {
    const std::array length_gc_mappability{uniform(random, 0.2, 0.3), uniform(random, 0.4, 0.5),
                                           uniform(random, 0.9, 1)};
    bias = std::pow(
        std::reduce(length_gc_mappability.begin(), length_gc_mappability.end(), 1.0, std::multiplies()),
        type.covariates);
  }
  std::vector<double> values;
  for (Bin first = 0; first < std::ssize(biases); ++first) {
    for (Bin second = first + 1; second < std::ssize(biases); ++second) {
      const double mean = values.emplace_back(std::exp(type.intercept) * biases[first] * biases[second] /
                                              distance(type.coordinates[first], type.coordinates[second]));
      if (!(mean < 1e9))
        throw UserError(std::format("Loci {} and {} lie at the same place.", first + 1, second + 1));
      means_.push_back({first, second, mean});
    }
  }
  const double scale = type.depth > 0 ? type.depth / std::reduce(values.begin(), values.end()) : 1;
  const double low = quantile(values, 0.1);
  std::vector<std::size_t> lowest;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (values[at] < low) lowest.push_back(at);
    means_[at].value *= scale;
  }
  shuffle(lowest, random);
  zero_halves_.resize(values.size());
  const std::size_t zeros = lowest.size() / 2;
  for (std::size_t at = 0; at < zeros; ++at) zero_halves_[lowest[at]] = at < zeros / 5 ? 1 : 2;
}

template <typename Visit>
void PoissonCells::for_each_mean(std::uint64_t cell, Visit visit) const {
  Random random = random_stream(seed_, (2 * cell) + 2);
  for (std::size_t at = 0; at < means_.size(); ++at) {
    if (zero_halves_[at] == 0 || (zero_halves_[at] == 1 && uniform(random) < 0.5)) visit(means_[at]);
  }
}

SparseMapPtr PoissonCells::truth(std::uint64_t cell) const {
  Pixels pixels;
  for_each_mean(cell, [&](const Pixel& mean) { pixels.push_back(mean); });
  return std::make_shared<SparseMap>(bins_, std::move(pixels));
}

SparseMapPtr PoissonCells::counts(std::uint64_t cell) const {
  Random random = random_stream(seed_, (2 * cell) + 3);
  Pixels pixels;
  for_each_mean(cell, [&](const Pixel& mean) {
    if (const double count = poisson_count(random, mean.value); count > 0)
      pixels.push_back({mean.row, mean.column, count});
  });
  return std::make_shared<SparseMap>(bins_, std::move(pixels));
}

SparseMapPtr PoissonCells::bulk(int cells) const {
  Random random = random_stream(seed_, 1);
  Pixels pixels = means_;
  for (std::size_t at = 0; Pixel& pixel : pixels) {
    pixel.value = poisson_count(
        random, pixel.value * static_cast<double>(binomial(random, cells, 1 - (zero_halves_[at++] / 2.0))));
  }
  return std::make_shared<SparseMap>(bins_, std::move(pixels));
}

}  // namespace hiclens
