#include "numerics/umap.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "numerics/neighbours.hpp"

namespace hiclens {
namespace {

constexpr std::size_t neighbours = 15;
constexpr int epochs = 200;
constexpr int repulsions = 5;
/// Points at distance d count as neighbours with chance 1 / (1 + a d^2b).
constexpr float curve_a = 0.992F;
constexpr float curve_b = 1.112F;

using Edges = std::map<std::pair<std::size_t, std::size_t>, double>;

Edges fuzzy_graph(const Matrix& points, const Job& job) {
  Edges edges;
  for (std::size_t cell = 0;
       const std::vector<Neighbour>& near : nearest_neighbours(points, neighbours, job)) {
    double scale = 1;
    const auto weight = [&](const Neighbour& other) {
      return std::exp((near.front().distance - other.distance) / scale);
    };
    for (int halving = 0; halving < 20; ++halving) {
      const double sum = std::transform_reduce(near.begin(), near.end(), 0.0, std::plus(), weight);
      scale *= std::exp(std::ldexp(sum > std::log2(near.size() + 1) ? -6 : 6, -halving));
    }
    for (const Neighbour& other : near) {
      double& either = edges[std::minmax(cell, other.cell)];
      either += weight(other) * (1 - either);
    }
    ++cell;
  }
  return edges;
}

void pull(std::span<double> point, std::span<const double> other, bool attracts, double rate) {
  const auto squared =
      static_cast<float>((as_vector(point).head<2>() - as_vector(other).head<2>()).squaredNorm());
  if (squared == 0) return;
  const float curve = curve_a * std::pow(squared, curve_b);
  const float force = 2 * curve_b / (1 + curve) * (attracts ? -curve / squared : 1 / (0.001F + squared));
  for (const int axis : {0, 1})
    point[axis] += rate * std::clamp(force * (point[axis] - other[axis]), -4.0, 4.0);
}

}  // namespace

Matrix umap_layout(const Matrix& points, std::uint64_t seed, const Job& job) {
  Random random(seed);
  Matrix layout(points.rows(), 2);
  for (std::ptrdiff_t at = 0; double& value : entries_of(layout)) {
    value = (at % 2 < points.cols() ? 10 * points(at / 2, at % 2) : 0) + uniform(random, -0.1, 0.1);
    ++at;
  }
  const Edges graph = fuzzy_graph(points, job.part(0, 0.2));
  const std::vector<Edges::value_type> edges(graph.begin(), graph.end());
  for (int epoch = 0; epoch < epochs; ++epoch) {
    job.progress(0.2 + (0.8 * epoch / epochs));
    const double rate = 1 - (static_cast<double>(epoch) / epochs);
    for (const auto& [ends, weight] : edges) {
      if (uniform(random) > weight) continue;
      for (const auto [own, other] : {ends, std::pair(ends.second, ends.first)}) {
        pull(row_of(layout, own), row_of(layout, other), true, 2 * rate);
        for (int at = 0; at < repulsions; ++at)
          pull(row_of(layout, own), row_of(layout, uniform_below(random, layout.rows())), false, rate);
      }
    }
  }
  return layout;
}

}  // namespace hiclens
