#pragma once

#include "io/text/ncc_alternatives.hpp"
#include "io/text_stream.hpp"

namespace hiclens {

/// Between a cell's name and its other columns, in the key that tells it apart.
inline constexpr char cell_name_end = '\n';

/// Why a row whose cell is NA is left out.
inline constexpr const char* no_cell = "without a cell or barcode";

/// The rows of one block of text. Chromosomes are numbered within the block.
struct BlockRows {
  struct Entry {
    Contact contact;
    /// Its run of rows, or its column among the cells' counts.
    int cell = 0;
    /// As the file has it, though `contact` may count once.
    float count = 1;
    /// Why it is left out, or null.
    const char* fault = nullptr;
  };

  NameNumbers chromosomes;
  /// For each run of rows of one cell, its key, end to end. Empty unless a column tells the cells apart.
  /// Nearly every row of a library has another barcode, so numbering them here too would double the work.
  std::string cell_keys;
  std::vector<std::size_t> key_ends;
  std::vector<Entry> entries;
  /// Those that are not in `entries` since a cell's own column has 0, by that cell.
  std::vector<double> empty_rows;
  std::vector<Alternative> alternatives;
  Bp widest_interval = 0;
};

[[nodiscard]] BlockRows parse_block(const std::filesystem::path& file, const TableLayout& layout,
                                    bool ignore_counts, const TextBlock& block);

}  // namespace hiclens
