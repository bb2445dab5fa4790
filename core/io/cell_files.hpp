#pragma once

// Which files make up a cell.

#include "io/import_options.hpp"

namespace hiclens {

/// A file's path, parted into what names a cell and what names chromosomes.
struct CellPath {
  /// Its path without chromosomes. The files of one cell share it.
  std::filesystem::path whole;
  /// What is left of its name, or else of the nearest folder's.
  std::string cell;
  /// None, one, or the two of a trans matrix. They may be in the file's name or in that of a folder just
  /// above it.
  std::vector<std::string> chromosomes;
  /// It names a chromosome, or says cis or trans.
  bool is_part = false;
};

[[nodiscard]] CellPath split_cell_path(const std::filesystem::path& file);

struct CellFiles {
  std::string name;
  /// Indexes into the files that were grouped.
  std::vector<std::size_t> files;
};

/// In the order of their first files. A lone file keeps its whole name.
[[nodiscard]] std::vector<CellFiles> group_into_cells(const std::vector<std::filesystem::path>& files,
                                                      Grouping grouping);

/// What HiC-Pro wrote for a sample beside its best file: coarser and iced matrices, and the pairs of single
/// steps.
struct PipelineVersions {
  std::vector<bool> is_superseded;
  /// The sample's name, for a file that superseded others.
  std::map<std::filesystem::path, std::string> names;
};

[[nodiscard]] PipelineVersions find_other_versions(const std::vector<std::filesystem::path>& files);

}  // namespace hiclens
