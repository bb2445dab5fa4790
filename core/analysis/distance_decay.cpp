#include "analysis/distance_decay.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hiclens {
namespace {

using Curve = std::vector<double>;

constexpr double node_step = 0.05;  // in ln(distance)

/// `curve` times the smoothed ratio of observed to predicted contacts. `width` is a Gaussian's
/// sigma in ln(distance); `prior_contacts` pull the ratio towards 1.
Curve refined(Curve curve, const Diagonals& data, double width, double prior_contacts) {
  const auto node_of = [](std::size_t distance) {
    return std::log(static_cast<double>(distance)) / node_step;
  };
  const auto nodes = static_cast<std::size_t>(node_of(curve.size())) + 2;
  Curve observed(nodes);
  Curve predicted(nodes);
  for (std::size_t distance = 1; distance < data.contacts.size(); ++distance) {
    const auto node = static_cast<std::size_t>(std::lround(node_of(distance)));
    observed[node] += data.contacts[distance];
    predicted[node] += data.pixels[distance] * curve[distance];
  }
  Curve kernel(nodes);
  for (std::size_t step = 0; step < nodes; ++step) {
    kernel[step] = std::exp(-0.5 * std::pow(static_cast<double>(step) * node_step / width, 2));
  }
  Curve ratio(nodes);
  for (std::size_t node = 0; node < nodes; ++node) {
    double above = prior_contacts;
    double below = prior_contacts;
    for (std::size_t other = 0; other < nodes; ++other) {
      const double weight = kernel[std::max(node, other) - std::min(node, other)];
      above += weight * observed[other];
      below += weight * predicted[other];
    }
    ratio[node] = above / below;
  }
  for (std::size_t distance = 1; distance < curve.size(); ++distance) {
    const double at = node_of(distance);
    const auto node = static_cast<std::size_t>(at);
    curve[distance] *= std::lerp(ratio[node], ratio[node + 1], at - static_cast<double>(node));
  }
  return curve;
}

/// The factor that brings `curve` to the chromosome's total; 0 without usable pixels.
double depth_factor(const Curve& curve, const Diagonals& data) {
  const double predicted = std::inner_product(data.pixels.begin(), data.pixels.end(), curve.begin(), 0.0);
  const double observed = std::reduce(data.contacts.begin(), data.contacts.end());
  return predicted > 0 ? std::max(observed, 0.5) / predicted : 0;
}

}  // namespace

std::vector<std::vector<float>> smooth_decay(const std::vector<Diagonals>& chromosomes,
                                             std::size_t distances) {
  Curve shape(distances);
  for (std::size_t distance = 1; distance < distances; ++distance) {
    shape[distance] = 1 / static_cast<double>(distance);
  }
  Diagonals cell{Curve(distances), Curve(distances)};
  for (const Diagonals& chromosome : chromosomes) {
    const double factor = depth_factor(shape, chromosome);
    for (std::size_t distance = 1; distance < chromosome.contacts.size(); ++distance) {
      cell.contacts[distance] += chromosome.contacts[distance];
      cell.pixels[distance] += factor * chromosome.pixels[distance];
    }
  }
  shape = refined(refined(shape, cell, 1.0, 5), cell, 0.25, 20);

  std::vector<std::vector<float>> curves(chromosomes.size());
  for (std::size_t at = 0; at < chromosomes.size(); ++at) {
    const double factor = depth_factor(shape, chromosomes[at]);
    if (factor == 0) continue;
    Curve curve = shape;
    for (double& value : curve) value *= factor;
    curve = refined(curve, chromosomes[at], 0.7, 50);
    curve[0] = curve[1];
    curves[at].assign(curve.begin(), curve.end());
  }
  return curves;
}

}  // namespace hiclens
