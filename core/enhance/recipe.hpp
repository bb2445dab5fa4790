#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/text.hpp"

namespace hiclens {

/// A method and its settings, as the user chose them.
struct Recipe {
  std::string method = "lens";
  std::map<std::string, double> parameters;
  /// Empty: the shipped model.
  std::filesystem::path model_file;
  /// Zero: the default reach.
  Bp max_distance = 0;

  auto operator<=>(const Recipe&) const = default;
};

}  // namespace hiclens
