#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "methods/model.hpp"

namespace hiclens {

/// Fills a model with first weights, under PyTorch's names.
struct ModelBuilder {
  Model model;
  Random random;

  /// PyTorch's default, times `scale`. `shape` is outputs, inputs and the kernel's sides.
  void layer(const std::string& name, const std::vector<std::int64_t>& shape, double scale = 1) {
    const std::int64_t fan_in =
        std::reduce(shape.begin() + 1, shape.end(), std::int64_t{1}, std::multiplies());
    const double bound = scale / std::sqrt(fan_in);
    const auto draw = [&](std::int64_t count) {
      std::vector<float> values(count);
      for (float& value : values) value = static_cast<float>(uniform(random, -bound, bound));
      return values;
    };
    model.weights[name + ".weight"] = {shape, draw(shape[0] * fan_in)};
    model.weights[name + ".bias"] = {{shape[0]}, draw(shape[0])};
  }

  void constant(const std::string& name, std::int64_t size, float value) {
    model.weights[name] = {{size}, std::vector<float>(size, value)};
  }

  void redraw_normal(const std::string& name, double mean, double deviation) {
    for (float& value : model.weights.at(name).values)
      value = static_cast<float>(normal(random, mean, deviation));
  }
};

[[nodiscard]] inline bool have_same_shapes(const Model& first, const Model& second) {
  return std::ranges::equal(first.weights, second.weights, [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.shape == b.second.shape;
  });
}

}  // namespace hiclens
