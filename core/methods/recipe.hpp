#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "base/files.hpp"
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
  /// Empty: the whole genome. Only for methods whose result depends on it.
  std::string region;
  /// For methods over many cells: each cell draws only on those with its own label.
  bool within_labels = false;
  /// For a method that takes a bulk map; may be empty.
  std::filesystem::path bulk_file;
  /// For a method that draws at random.
  std::uint64_t seed = 0;

  /// Changes when its model or its bulk map does.
  [[nodiscard]] std::string stamp() const { return file_stamp(model_file) + file_stamp(bulk_file); }

  auto operator<=>(const Recipe&) const = default;
};

}  // namespace hiclens
