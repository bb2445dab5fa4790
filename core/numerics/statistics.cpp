#include "numerics/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>
#include <ranges>

namespace hiclens {
namespace {

constexpr auto present = std::views::filter([](double value) { return !std::isnan(value); });

/// Ties share their mean rank. The ranks are centred on 0.
std::vector<double> centred_ranks(const std::vector<double>& values) {
  std::vector<std::pair<double, std::size_t>> sorted;
  sorted.reserve(values.size());
  for (const double value : values) sorted.emplace_back(value, sorted.size());
  std::ranges::sort(sorted, {}, &std::pair<double, std::size_t>::first);
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 0; first < sorted.size(); first = end) {
    while (end < sorted.size() && sorted[end].first == sorted[first].first) ++end;
    for (std::size_t tie = first; tie < end; ++tie)
      ranks[sorted[tie].second] = static_cast<double>(first + end) - static_cast<double>(sorted.size());
  }
  return ranks;
}

double dot(const std::vector<double>& first, const std::vector<double>& second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

std::pair<std::vector<double>, std::vector<double>> where_both(std::span<const double> first,
                                                               std::span<const double> second) {
  std::pair<std::vector<double>, std::vector<double>> both;
  for (std::size_t at = 0; at < std::min(first.size(), second.size()); ++at) {
    if (std::isnan(first[at]) || std::isnan(second[at])) continue;
    both.first.push_back(first[at]);
    both.second.push_back(second[at]);
  }
  return both;
}

}  // namespace

double quantile(std::vector<double> values, double share) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (values.empty()) return missing;
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::ranges::nth_element(values, below);
  if (place == std::floor(place)) return *below;
  return std::lerp(*below, *std::min_element(below + 1, values.end()), place - std::floor(place));
}

double mean_of(std::span<const double> values) {
  auto known = values | present;
  return std::accumulate(known.begin(), known.end(), 0.0) / static_cast<double>(std::ranges::distance(known));
}

double spearman(std::span<const double> first, std::span<const double> second) {
  const auto both = where_both(first, second);
  const std::vector<double> a = centred_ranks(both.first);
  const std::vector<double> b = centred_ranks(both.second);
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

double area_under_curve(std::vector<double> higher, std::vector<double> lower) {
  for (auto* values : {&higher, &lower})
    std::erase_if(*values, [](double value) { return std::isnan(value); });
  std::ranges::sort(lower);
  double wins = 0;
  for (const double value : higher) {
    const auto ties = std::ranges::equal_range(lower, value);
    wins += static_cast<double>(ties.begin() - lower.begin()) + (static_cast<double>(ties.size()) / 2);
  }
  return wins / static_cast<double>(higher.size() * lower.size());
}

double l2_distance(std::span<const double> first, std::span<const double> second) {
  auto [difference, other] = where_both(first, second);
  std::ranges::transform(difference, other, difference.begin(), std::minus());
  return difference.empty() ? missing : std::sqrt(dot(difference, difference));
}

Interval mean_interval(std::span<const double> values) {
  const double mean = mean_of(values);
  double count = 0;
  double squares = 0;
  for (const double value : values | present) {
    ++count;
    squares += (value - mean) * (value - mean);
  }
  if (count < 3) return {mean};
  const double t = boost::math::quantile(boost::math::students_t(count - 1), 0.975);
  const double half = t * std::sqrt(squares / (count - 1) / count);
  return {mean, mean - half, mean + half};
}

}  // namespace hiclens
