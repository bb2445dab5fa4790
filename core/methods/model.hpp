#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace hiclens {

/// A row-major array of weights.
struct Weights {
  std::vector<std::int64_t> shape;
  std::vector<float> values;
};

/// A trained network as plain data.
struct Model {
  std::string method;
  /// The architecture, and how it was trained.
  std::map<std::string, std::string> facts;
  std::map<std::string, Weights> weights;
  /// SHA-256 of the file that it came from.
  std::string hash;

  /// Those that training changes: all but the running statistics of batch norms.
  [[nodiscard]] std::size_t parameters() const {
    std::size_t count = 0;
    for (const auto& [name, array] : weights) count += is_statistic(name) ? 0 : array.values.size();
    return count;
  }
  [[nodiscard]] static bool is_statistic(const std::string& name) {
    return name.find(".running_") != std::string::npos;
  }
};

}  // namespace hiclens
