#include "methods/impute/dropout_mixture.hpp"

#include <algorithm>
#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

namespace hiclens {
namespace {

constexpr double largest_shape = 20;

/// A fit that fails gives NaN, and is then not used.
namespace policies = boost::math::policies;
using InDouble =
    policies::policy<policies::promote_double<false>, policies::pole_error<policies::ignore_error>,
                     policies::overflow_error<policies::ignore_error>>;

/// Values with how often each occurs; all zeros are one.
struct Sample {
  double value;
  double log;
  double count;
  double dropout = 0;
};

class Densities {
 public:
  explicit Densities(const DropoutMixture& mixture)
      : mixture_(mixture),
        gamma_scale_((mixture.shape * std::log(mixture.rate)) - std::log(std::tgamma(mixture.shape))) {}

  [[nodiscard]] double gamma(double value, double log) const {
    return std::exp(gamma_scale_ + ((mixture_.shape - 1) * log) - (mixture_.rate * value));
  }
  [[nodiscard]] double normal(double value) const {
    const double z = (value - mixture_.mean) / mixture_.deviation;
    return std::exp(-z * z / 2) / (mixture_.deviation * std::sqrt(2 * std::numbers::pi));
  }

  /// Sets the sample's chance of being a dropout, and returns its density.
  double weigh(Sample& sample) const {
    const double dropped = mixture_.dropout_share * gamma(sample.value, sample.log);
    const double density = dropped + ((1 - mixture_.dropout_share) * normal(sample.value));
    sample.dropout = dropped == 0 ? 0 : dropped / density;
    return density;
  }

 private:
  const DropoutMixture& mixture_;
  double gamma_scale_;
};

/// Solves ln a - digamma(a) = `spread` by Newton's method, from Minka's first guess.
double gamma_shape(double spread) {
  double shape = (3 - spread + std::sqrt(((spread - 3) * (spread - 3)) + (24 * spread))) / (12 * spread);
  if (spread <= 0 || shape >= largest_shape) return largest_shape;
  if (std::isnan(shape)) return shape;
  for (int step = 0; step < 3; ++step) {
    const double value = std::log(shape) - boost::math::digamma(shape, InDouble());
    const double slope = (1 / shape) - boost::math::trigamma(shape, InDouble());
    shape -= (value - spread) / slope;
  }
  return shape;
}

DropoutMixture maximised(std::span<const Sample> samples, double cells) {
  double dropped = 0;
  double dropped_sum = 0;
  double dropped_logs = 0;
  double real = 0;
  double real_sum = 0;
  for (const auto& [value, log, count, dropout] : samples) {
    dropped += count * dropout;
    dropped_sum += count * dropout * value;
    dropped_logs += count * dropout * log;
    real += count * (1 - dropout);
    real_sum += count * (1 - dropout) * value;
  }
  DropoutMixture next{dropped / cells,
                      gamma_shape(std::log(dropped_sum / dropped) - (dropped_logs / dropped))};
  next.rate = next.shape * dropped / dropped_sum;
  next.mean = real_sum / real;
  for (const Sample& sample : samples)
    next.deviation +=
        sample.count * (1 - sample.dropout) * (sample.value - next.mean) * (sample.value - next.mean);
  next.deviation = std::sqrt(next.deviation / real);
  return next;
}

}  // namespace

std::optional<DropoutMixture> DropoutMixture::fit(std::span<const double> values) {
  std::vector<Sample> samples;
  DropoutMixture mixture;
  for (const double value : values) {
    if (value > log_of_zero) mixture.mean += samples.emplace_back(value, std::log(value), 1).value;
  }
  const auto positive = static_cast<double>(samples.size());
  const auto cells = static_cast<double>(values.size());
  mixture.mean /= positive;
  for (const Sample& sample : samples)
    mixture.deviation += (sample.value - mixture.mean) * (sample.value - mixture.mean);
  if (mixture.deviation == 0) return std::nullopt;
  mixture.deviation = std::sqrt(mixture.deviation / (positive - 1));
  mixture.dropout_share = positive < cells ? 1 - (positive / cells) : 0.01;
  if (positive < cells) samples.emplace_back(log_of_zero, std::log(log_of_zero), cells - positive);

  for (const Densities densities(mixture); Sample& sample : samples) densities.weigh(sample);
  double likelihood = 0;
  for (int round = 0; round <= 100; ++round) {
    mixture = maximised(samples, cells);
    const double before = std::exchange(likelihood, 0);
    for (const Densities densities(mixture); Sample& sample : samples)
      likelihood += sample.count * std::log10(densities.weigh(sample));
    if (std::isnan(likelihood - before)) return std::nullopt;
    if ((likelihood - before) * (likelihood - before) <= 0.5) break;
  }
  const Densities densities(mixture);
  const double above = mixture.mean + 1;
  const bool too_low =
      mixture.mean <= std::log10(2.01) ||
      (mixture.mean <= 1 && densities.gamma(above, std::log(above)) >= densities.normal(above));
  return too_low ? std::nullopt : std::optional(mixture);
}

void DropoutMixture::mark_dropouts(std::span<const double> values, double threshold,
                                   std::span<std::uint8_t> marks) const {
  const Densities densities(*this);
  const auto is_dropout = [&](double value) {
    Sample sample{value, std::log(value), 1};
    densities.weigh(sample);
    return sample.dropout > threshold;
  };
  const bool for_zeros = is_dropout(log_of_zero);
  std::ranges::transform(values, marks.begin(), [&](double value) {
    return value == log_of_zero ? for_zeros : value <= mean && is_dropout(value);
  });
}

}  // namespace hiclens
