#pragma once

// Text matrices, whose rows and columns are bins that something else must name.

#include "io/text/parsed_table.hpp"

namespace hiclens {

/// Reads "bin bin value" rows. The bins are those of a list given or found beside the matrix (HiC-Pro, COO,
/// schic2), or else count along the one or two chromosomes that the file's path names (scHiCluster, Juicer's
/// dump).
[[nodiscard]] ParsedTable parse_triplets(const std::filesystem::path& file, const TableLayout& layout,
                                         const ImportOptions& options, const Job& job);

/// Reads a dense matrix, or one row for each pair of bins with a column for each cell.
[[nodiscard]] ParsedTable parse_matrix(const std::filesystem::path& file, const TableLayout& layout,
                                       const ImportOptions& options, const Job& job);

}  // namespace hiclens
