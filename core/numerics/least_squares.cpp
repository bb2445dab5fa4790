#include "numerics/least_squares.hpp"

#include "numerics/algebra.hpp"

namespace hiclens {
namespace {

/// Moves `weights` to the best fit by the `active` columns, dropping those that would turn negative.
bool fit_active_set(const Matrix& gram, std::vector<Eigen::Index>& active, std::vector<double>& weights) {
  while (!active.empty()) {
    const std::optional<Vector> best = cholesky_solve(gram(active, active), gram(active, gram.cols() - 1));
    if (!best) return false;
    double share = 1;
    for (Eigen::Index at = 0; at < best->size(); ++at) {
      const double weight = weights[active[at]];
      if ((*best)[at] < 0) share = std::min(share, weight / (weight - (*best)[at]));
    }
    for (Eigen::Index at = 0; at < best->size(); ++at)
      weights[active[at]] += share * ((*best)[at] - weights[active[at]]);
    if (share == 1) return true;
    std::ranges::replace_if(weights, [](double weight) { return weight < 1e-13; }, 0);
    std::erase_if(active, [&](Eigen::Index column) { return weights[column] == 0; });
  }
  return false;
}

}  // namespace

std::vector<double> non_negative_fit(const Matrix& gram) {
  const Eigen::Index count = gram.rows() - 1;
  std::vector<double> weights(count);
  std::vector<Eigen::Index> active;
  for (Eigen::Index round = 0; round < 3 * count; ++round) {
    std::pair<double, Eigen::Index> steepest(1e-10 * gram(count, count), -1);
    for (Eigen::Index column = 0; column < count; ++column) {
      double slope = gram(column, count);
      for (const Eigen::Index other : active) slope -= gram(column, other) * weights[other];
      if (weights[column] == 0) steepest = std::max(steepest, {slope, column});
    }
    if (steepest.second < 0) break;
    active.push_back(steepest.second);
    if (!fit_active_set(gram, active, weights)) break;
  }
  return weights;
}

}  // namespace hiclens
