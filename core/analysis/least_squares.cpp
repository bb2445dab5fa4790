#include "analysis/least_squares.hpp"

#include <algorithm>
#include "base/algebra.hpp"

namespace hiclens {
namespace {

std::vector<double> unconstrained(const Matrix& gram, const std::vector<std::ptrdiff_t>& used) {
  Matrix part(std::ssize(used), std::ssize(used));
  std::vector<double> target;
  target.reserve(used.size());
  for (auto entry = part.values.begin(); const std::ptrdiff_t row : used) {
    target.push_back(gram.row(row).back());
    for (const std::ptrdiff_t column : used) *entry++ = gram.at(row, column);
  }
  return algebra().solve(part, target);
}

/// Moves `weights` to the best fit by the `used` columns, dropping those that would turn negative.
bool settle(const Matrix& gram, std::vector<std::ptrdiff_t>& used, std::vector<double>& weights) {
  while (!used.empty()) {
    const std::vector<double> best = unconstrained(gram, used);
    if (best.empty()) return false;
    double share = 1;
    for (std::size_t at = 0; at < used.size(); ++at) {
      if (best[at] < 0) share = std::min(share, weights[used[at]] / (weights[used[at]] - best[at]));
    }
    for (std::size_t at = 0; at < used.size(); ++at)
      weights[used[at]] += share * (best[at] - weights[used[at]]);
    if (share == 1) return true;
    std::ranges::replace_if(weights, [](double weight) { return weight < 1e-13; }, 0);
    std::erase_if(used, [&](std::ptrdiff_t column) { return weights[column] == 0; });
  }
  return false;
}

}  // namespace

std::vector<double> non_negative_fit(const Matrix& gram) {
  const std::ptrdiff_t count = gram.rows - 1;
  std::vector<double> weights(count);
  std::vector<std::ptrdiff_t> used;
  for (std::ptrdiff_t round = 0; round < 3 * count; ++round) {
    std::pair<double, std::ptrdiff_t> steepest(1e-10 * gram.at(count, count), -1);
    for (std::ptrdiff_t column = 0; column < count; ++column) {
      double slope = gram.at(column, count);
      for (const std::ptrdiff_t other : used) slope -= gram.at(column, other) * weights[other];
      if (weights[column] == 0) steepest = std::max(steepest, {slope, column});
    }
    if (steepest.second < 0) break;
    used.push_back(steepest.second);
    if (!settle(gram, used, weights)) break;
  }
  return weights;
}

}  // namespace hiclens
