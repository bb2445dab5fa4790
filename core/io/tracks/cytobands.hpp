#pragma once

#include <filesystem>

#include "genome/annotation.hpp"

namespace hiclens {

struct Cytoband {
  std::string chromosome;
  Span span;
  /// "p36.33".
  std::string name;
  /// UCSC's word: gneg, gpos25 … gpos100, acen, gvar or stalk.
  std::string stain;
};

/// A table of those five columns, as UCSC serves it.
[[nodiscard]] std::vector<Cytoband> read_cytobands(const std::filesystem::path& file, const Job& job);

}  // namespace hiclens
