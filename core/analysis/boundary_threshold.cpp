#include "analysis/boundary_threshold.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace hiclens {
namespace {

constexpr double false_discovery_rate = 0.1;
constexpr double never = std::numeric_limits<double>::infinity();

void sort_without_nan(std::vector<double>& values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
}

template <typename Iterator>
double mean(Iterator first, Iterator last) {
  return std::accumulate(first, last, 0.0) / static_cast<double>(last - first);
}

}  // namespace

double li_threshold(std::vector<double> values) {
  sort_without_nan(values);
  if (values.empty()) return never;
  const double lowest = values.front();
  if (lowest == values.back()) return lowest;
  for (double& value : values) value -= lowest;
  double threshold = mean(values.begin(), values.end());
  for (int round = 0; round < 200; ++round) {
    const auto above = std::ranges::upper_bound(values, threshold);
    const double low = mean(values.begin(), above);
    if (low == 0) break;
    const double high = mean(above, values.end());
    const double next = (low - high) / (std::log(low) - std::log(high));
    if (next == threshold) break;
    threshold = next;
  }
  return threshold + lowest;
}

double threshold_against_null(std::vector<double> strengths, std::vector<double> null, int shuffles) {
  sort_without_nan(strengths);
  sort_without_nan(null);
  for (auto weakest = std::ranges::lower_bound(strengths, li_threshold(strengths));
       weakest != strengths.end(); ++weakest) {
    // One is added, so that a few calls cannot pass merely because the null happened to have none.
    const auto by_chance = static_cast<double>(null.end() - std::ranges::lower_bound(null, *weakest) + 1);
    if (by_chance / shuffles <= false_discovery_rate * static_cast<double>(strengths.end() - weakest)) {
      return *weakest;
    }
  }
  return never;
}

}  // namespace hiclens
