#pragma once

#include "io/text/parsed_table.hpp"
#include "io/text/table_layout.hpp"

namespace hiclens {

/// Reads a table with a pair of loci or bin numbers in each row, on all threads.
[[nodiscard]] ParsedTable parse_rows(const std::filesystem::path& file, const TableLayout& layout,
                                     const ImportOptions& options, const Job& job);

}  // namespace hiclens
