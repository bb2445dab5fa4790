#pragma once

// From files to the cells in them.

#include "io/cells/catalog.hpp"

namespace hiclens {

/// What one file turned out to be, or what the files of one cell hold.
struct Finding {
  std::vector<CellEntry> cells;
  std::optional<ImportProblem> problem;
  /// A table, which may be empty or have a problem.
  bool is_table = false;
  bool is_empty = false;
  bool may_hold_many_cells = false;
  /// Its rows name no chromosome, so its path must.
  bool is_bare_matrix = false;
  bool has_barcodes = false;
  std::vector<double> barcodes_left_out;
  /// Of a table that HiCLens wrote.
  std::optional<Origin> origin;
};

/// Of a table it reads no more than it takes to know its layout.
[[nodiscard]] Finding examine(const InputFile& input, const ImportOptions& options, const Job& job);

/// The cells of tables that belong together. `parts` are what each turned out to be.
[[nodiscard]] Finding read_together(const std::vector<std::filesystem::path>& files,
                                    const std::vector<const Finding*>& parts, const std::string& name,
                                    const ImportOptions& options, const Job& job);

/// Puts the cells of each group of tables in the finding of its first file, and empties the others.
void read_tables(const std::vector<InputFile>& inputs, std::vector<Finding>& findings,
                 const ImportOptions& options, const Job& job);

}  // namespace hiclens
