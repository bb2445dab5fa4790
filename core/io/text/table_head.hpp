#pragma once

#include <filesystem>

#include "genome/genome.hpp"

namespace hiclens {

struct NumberedLine {
  /// From 1.
  std::size_t number = 0;
  std::string text;
};

/// The top of a file: what its comments declare, and its first other lines.
struct TableHead {
  std::vector<Chromosome> chromosomes;
  std::string assembly;
  std::vector<std::string> column_names;
  std::string provenance;
  /// It may be a header.
  std::string last_comment;
  bool is_pairs = false;
  std::vector<NumberedLine> lines;
};

[[nodiscard]] TableHead read_table_head(const std::filesystem::path& file, std::size_t most_lines);

}  // namespace hiclens
