#pragma once

// Text matrices, whose rows and columns are bins that something else must name.

#include "io/text/parsed_table.hpp"
#include "io/text/table_layout.hpp"

namespace hiclens {

/// Reads "bin bin value" rows. The bins are those of a BED file given or found beside the matrix
/// (HiC-Pro, COO), or else count along one chromosome (scHiCluster, Juicer's dump).
[[nodiscard]] ParsedTable parse_triplets(const std::filesystem::path& file, const TableLayout& layout,
                                         const ImportOptions& options, const Job& job);

/// Reads a square matrix, or one row for each pair of bins with a column for each cell.
[[nodiscard]] ParsedTable parse_matrix(const std::filesystem::path& file, const TableLayout& layout,
                                       const ImportOptions& options, const Job& job);

/// Splits "cell_7_chr19.txt" into "cell_7" and "chr19". The second is empty if no chromosome is named.
[[nodiscard]] std::pair<std::string, std::string> cell_and_chromosome(const std::filesystem::path& file);

/// The BED file that numbers this matrix's bins, or an empty path.
[[nodiscard]] std::filesystem::path bins_file_of(const std::filesystem::path& file,
                                                 const ImportOptions& options);

}  // namespace hiclens
