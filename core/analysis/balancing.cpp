#include "analysis/balancing.hpp"

#include <cmath>
#include <format>

#include "analysis/insulation.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

constexpr double least_pixels = 10;
constexpr double most_deviations = 5;
constexpr double tolerance = 1e-5;
constexpr double most_unevenness = 0.005;
constexpr int most_rounds = 200;
constexpr std::size_t most_pixels = 300'000'000;
constexpr std::size_t shares = 4;  // fixed, so that sums do not depend on the number of threads

/// A map's pixels beyond the ignored diagonals, dealt to a few shares that are summed in parallel.
class Marginals {
 public:
  Marginals(const ContactMap& map, const Job& job) : bins_(map.bins().size()) {
    std::size_t pixels = 0;
    stream_pixels(map, map.bins().all(), map.bins().all(), job, [&](Pixels block) {
      std::erase_if(block, [](const Pixel& pixel) { return pixel.distance() < ignored_diagonals; });
      block.shrink_to_fit();
      pixels += block.size();
      if (pixels > most_pixels) {
        throw UserError(std::format("Balancing takes up to {}. Choose a coarser resolution.",
                                    counted(most_pixels, "pixel")));
      }
      blocks_.push_back(std::move(block));
    });
  }

  /// For each bin, the sum of `term` over its pixels.
  template <typename Term>
  [[nodiscard]] std::vector<double> sum(Term term, const Job& job) const {
    std::vector<double> total(bins_);
    job.quiet().pipeline(
        shares,
        [&](std::size_t share) {
          std::vector<double> sums(bins_);
          for (std::size_t block = share; block < blocks_.size(); block += shares) {
            job.check();
            for (const Pixel& pixel : blocks_[block]) {
              const double value = term(pixel);
              sums[pixel.row] += value;
              sums[pixel.column] += value;
            }
          }
          return sums;
        },
        [&](const std::vector<double>& sums) {
          std::ranges::transform(total, sums, total.begin(), std::plus());
        });
    return total;
  }

 private:
  Bin bins_;
  std::vector<Pixels> blocks_;
};

/// 1, or 0 for bins with few pixels or with far less coverage than is usual on their chromosome.
std::vector<double> starting_weights(const Marginals& marginals, const Bins& bins, const Job& job) {
  std::vector<double> logs = marginals.sum([](const Pixel& pixel) { return pixel.value; }, job);
  for (double& value : logs) value = value > 0 ? value : missing;
  for (int chromosome = 0; chromosome < bins.genome().size(); ++chromosome) {
    const std::span own = std::span(logs).subspan(bins.of(chromosome).begin, bins.of(chromosome).size());
    const double typical = median({own.begin(), own.end()});
    for (double& value : own) value = std::log(value / typical);
  }
  const double centre = median(logs);
  std::vector<double> deviations = logs;
  for (double& value : deviations) value = std::abs(value - centre);
  const double lowest = centre - (most_deviations * median(deviations));

  std::vector<double> weights = marginals.sum([](const Pixel&) { return 1.0; }, job);
  for (Bin bin = 0; bin < bins.size(); ++bin)
    weights[bin] = weights[bin] >= least_pixels && logs[bin] >= lowest ? 1 : 0;
  return weights;
}

}  // namespace

std::vector<double> balancing_weights(const ContactMap& map, const Job& job) {
  const Marginals marginals(map, job.part(0, 0.3));
  std::vector<double> weights = starting_weights(marginals, map.bins(), job);
  for (int round = 0; round < most_rounds; ++round) {
    job.part(0.3, 1).progress(std::sqrt(static_cast<double>(round) / most_rounds));
    std::vector<double> sums = marginals.sum(
        [&](const Pixel& pixel) { return pixel.value * weights[pixel.row] * weights[pixel.column]; }, job);
    std::ranges::replace(sums, 0.0, missing);
    const double mean = mean_of(sums);
    if (std::isnan(mean)) break;
    for (std::size_t bin = 0; bin < sums.size(); ++bin) {
      if (!std::isnan(sums[bin])) weights[bin] *= mean / sums[bin];
      sums[bin] = (sums[bin] - mean) * (sums[bin] - mean);
    }
    // The tolerance is absolute, so a deep map can miss it although its sums are even.
    const bool even_enough = round + 1 == most_rounds && std::sqrt(mean_of(sums)) < most_unevenness * mean;
    if (mean_of(sums) >= tolerance && !even_enough) continue;
    for (double& weight : weights) weight = weight > 0 ? weight / std::sqrt(mean) : missing;
    return weights;
  }
  throw UserError(
      std::format("At {} balancing does not converge on this map, as on most sparse ones. Use counts, a "
                  "coarser resolution or a group of cells.",
                  format_bp(map.bins().resolution())));
}

std::vector<std::uint8_t> usable_by_weight(std::span<const double> weights) {
  std::vector<std::uint8_t> usable(weights.size());
  std::ranges::transform(weights, usable.begin(),
                         [](double weight) { return std::isfinite(weight) ? 1 : 0; });
  return usable;
}

}  // namespace hiclens
