#include "analysis/boundary_threshold.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace hiclens {
namespace {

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

double otsu_threshold(std::vector<double> values) {
  sort_without_nan(values);
  if (values.empty()) return never;
  const auto count = static_cast<double>(values.size());
  const double total = std::reduce(values.begin(), values.end());
  double threshold = values.front();
  double most_variance = 0;
  double low_sum = 0;
  for (std::size_t first_high = 1; first_high < values.size(); ++first_high) {
    low_sum += values[first_high - 1];
    const auto low = static_cast<double>(first_high);
    const double apart = ((total - low_sum) / (count - low)) - (low_sum / low);
    if (const double variance = low * (count - low) * apart * apart; variance > most_variance) {
      most_variance = variance;
      threshold = values[first_high];
    }
  }
  return threshold;
}

double threshold_against_null(std::vector<double> evidence, std::vector<double> null, double null_size) {
  sort_without_nan(evidence);
  sort_without_nan(null);
  for (auto weakest = evidence.begin(); weakest != evidence.end(); ++weakest) {
    // One is added, so that a few calls cannot pass merely because the null happened to have none.
    const auto by_chance = static_cast<double>(null.end() - std::ranges::lower_bound(null, *weakest) + 1);
    if (by_chance / null_size <=
        boundary_false_discovery_rate * static_cast<double>(evidence.end() - weakest)) {
      return *weakest;
    }
  }
  return never;
}

}  // namespace hiclens
