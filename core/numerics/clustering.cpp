#include "numerics/clustering.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "base/random.hpp"

namespace hiclens {
namespace {

struct Partition {
  std::vector<int> clusters;
  double squares = std::numeric_limits<double>::infinity();
};

Matrix seed_centres(const Matrix& points, int k, Random& random) {
  Matrix centres(k, points.cols());
  std::vector<double> nearest(points.rows(), 1);
  for (int centre = 0; centre < k; ++centre) {
    centres.row(centre) = points.row(draw_weighted(nearest, random));
    for (std::ptrdiff_t at = 0; at < points.rows(); ++at) {
      const double squared = (points.row(at) - centres.row(centre)).squaredNorm() + 1e-30;
      nearest[at] = centre == 0 ? squared : std::min(nearest[at], squared);
    }
  }
  return centres;
}

Partition lloyd_iteration(const Matrix& points, Matrix centres, const Job& job) {
  Partition found{std::vector<int>(points.rows(), -1)};
  for (int round = 0, moved = 1; round < 100 && moved > 0; ++round) {
    job.check();
    moved = 0;
    found.squares = 0;
    Matrix sums = Matrix::Zero(centres.rows(), centres.cols());
    std::vector<double> sizes(centres.rows());
    for (std::ptrdiff_t at = 0; at < points.rows(); ++at) {
      std::pair best(std::numeric_limits<double>::infinity(), 0);
      for (int centre = 0; centre < centres.rows(); ++centre)
        best = std::min(best, {(points.row(at) - centres.row(centre)).squaredNorm(), centre});
      moved += std::exchange(found.clusters[at], best.second) != best.second ? 1 : 0;
      found.squares += best.first;
      ++sizes[best.second];
      sums.row(best.second) += points.row(at);
    }
    for (int centre = 0; centre < centres.rows(); ++centre) {
      if (sizes[centre] > 0) centres.row(centre) = sums.row(centre) / sizes[centre];
    }
  }
  return found;
}

double pairs_of(double count) { return count * (count - 1) / 2; }

/// For each column its row, from 1, in the matching of greatest sum of a square table (the Hungarian method).
std::vector<std::size_t> best_matching(const Matrix& gains) {
  constexpr double infinite = std::numeric_limits<double>::infinity();
  const std::size_t size = gains.rows();
  std::vector<double> row_price(size + 1);
  std::vector<double> column_price(size + 1);
  std::vector<std::size_t> row_of(size + 1);
  std::vector<std::size_t> before(size + 1);
  for (std::size_t row = 1; row <= size; ++row) {
    row_of[0] = row;
    std::vector<double> slack(size + 1, infinite);
    std::vector<bool> seen(size + 1);
    std::size_t column = 0;
    while (row_of[column] != 0) {
      seen[column] = true;
      std::pair<double, std::size_t> least(infinite, 0);
      for (std::size_t next = 1; next <= size; ++next) {
        if (seen[next]) continue;
        const double cost =
            -gains(row_of[column] - 1, next - 1) - row_price[row_of[column]] - column_price[next];
        if (cost < slack[next]) std::tie(slack[next], before[next]) = std::pair(cost, column);
        least = std::min(least, {slack[next], next});
      }
      for (std::size_t at = 0; at <= size; ++at) {
        (seen[at] ? column_price : slack)[at] -= least.first;
        if (seen[at]) row_price[row_of[at]] += least.first;
      }
      column = least.second;
    }
    for (; column != 0; column = before[column]) row_of[column] = row_of[before[column]];
  }
  return {row_of.begin() + 1, row_of.end()};
}

}  // namespace

std::vector<int> k_means(const Matrix& points, int k, int starts, std::uint64_t seed, const Job& job) {
  Partition best;
  job.pipeline(
      starts,
      [&](std::size_t start) {
        Random random = random_stream(seed, start);
        return lloyd_iteration(points, seed_centres(points, k, random), job);
      },
      [&](Partition tried) {
        if (tried.squares < best.squares) best = std::move(tried);
      });
  std::vector<int> order(k);
  std::iota(order.begin(), order.end(), 0);
  std::vector<int> sizes(k);
  for (const int cluster : best.clusters) ++sizes[cluster];
  std::ranges::stable_sort(order, std::greater(), [&](int cluster) { return sizes[cluster]; });
  for (int& cluster : best.clusters)
    cluster = static_cast<int>(std::ranges::find(order, cluster) - order.begin());
  return best.clusters;
}

Confusion confusion_of(std::span<const int> labels, std::span<const int> clusters) {
  Confusion table(std::ranges::max(labels) + 1, std::vector<double>(std::ranges::max(clusters) + 1));
  for (std::size_t at = 0; at < labels.size(); ++at) {
    if (labels[at] >= 0) ++table[labels[at]][clusters[at]];
  }
  return table;
}

double adjusted_rand_index(const Confusion& table) {
  double together = 0;
  double same_label = 0;
  std::vector<double> columns(table.front().size());
  for (const std::vector<double>& row : table) {
    same_label += pairs_of(std::reduce(row.begin(), row.end()));
    together += std::transform_reduce(row.begin(), row.end(), 0.0, std::plus(), pairs_of);
    std::ranges::transform(row, columns, columns.begin(), std::plus());
  }
  const double same_cluster =
      std::transform_reduce(columns.begin(), columns.end(), 0.0, std::plus(), pairs_of);
  if (together == same_label && together == same_cluster) return 1;
  const double chance = same_label * same_cluster / pairs_of(std::reduce(columns.begin(), columns.end()));
  return (together - chance) / (((same_label + same_cluster) / 2) - chance);
}

double misclassification(const Confusion& table) {
  const std::size_t size = std::max(table.size(), table.front().size());
  Matrix square = Matrix::Zero(size, size);
  for (std::size_t row = 0; row < table.size(); ++row) std::ranges::copy(table[row], square.row(row).begin());
  double right = 0;
  for (std::ptrdiff_t column = 0; const std::size_t row : best_matching(square))
    right += square(row - 1, column++);
  return 1 - (right / square.sum());
}

double variance_between(std::span<const double> values, std::span<const int> groups) {
  std::map<int, std::pair<double, double>> sums;
  const auto count = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / count;
  double total = 0;
  for (std::size_t at = 0; at < values.size(); ++at) {
    total += (values[at] - mean) * (values[at] - mean);
    sums[groups[at]].first += values[at] - mean;
    ++sums[groups[at]].second;
  }
  double within = total;
  for (const auto& [group, sum] : sums) within -= sum.first * sum.first / sum.second;
  const double freedom = count - static_cast<double>(sums.size());
  return total > 0 && freedom > 0 ? std::max(1 - (within / freedom / (total / (count - 1))), 0.0) : 0;
}

}  // namespace hiclens
