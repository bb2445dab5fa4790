#pragma once

#include "contacts/source.hpp"
#include "io/text/table_layout.hpp"

namespace hiclens {

struct TableCells {
  /// In a file without cell names there is one, and it has the name that was given.
  std::vector<SourcePtr> cells;
  /// The contacts that each has.
  std::vector<double> contacts;
  /// Those of further, shallower barcodes, for which there was no room.
  std::vector<double> left_out;
  bool are_barcodes = false;
};

/// Reads text files as one table: several are parts of the same cells, such as their chromosomes. Of more
/// than `most_cells` barcodes it gives the deepest.
[[nodiscard]] TableCells read_table(const std::vector<std::filesystem::path>& files, const std::string& name,
                                    const ImportOptions& options, std::size_t most_cells, const Job& job);

}  // namespace hiclens
