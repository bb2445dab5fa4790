#include "base/random.hpp"

#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <format>
#include <numeric>

namespace hiclens {

std::string hash_text(std::string_view text) { return std::format("{:016x}", stable_hash(text)); }

double normal(Random& random, double mean, double deviation) {
  return boost::random::normal_distribution<double>(mean, deviation)(random);
}

std::int64_t poisson(Random& random, double mean) {
  return mean > 0 ? boost::random::poisson_distribution<std::int64_t>(mean)(random) : 0;
}

std::int64_t binomial(Random& random, std::int64_t trials, double chance) {
  // Setting up the library's sampler costs more than a few coin flips.
  constexpr std::int64_t most_flips = 24;
  if (trials > most_flips) return boost::random::binomial_distribution<std::int64_t>(trials, chance)(random);
  std::int64_t successes = 0;
  for (std::int64_t trial = 0; trial < trials; ++trial) successes += uniform(random) < chance ? 1 : 0;
  return successes;
}

WeightedDraw::WeightedDraw(std::vector<double> weights) : running_sums_(std::move(weights)) {
  std::partial_sum(running_sums_.begin(), running_sums_.end(), running_sums_.begin());
}

std::size_t WeightedDraw::operator()(Random& random) const {
  const double drawn = uniform(random, 0, running_sums_.back());
  return std::upper_bound(running_sums_.begin(), running_sums_.end() - 1, drawn) - running_sums_.begin();
}

}  // namespace hiclens
