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
};

}  // namespace hiclens
