#pragma once

#include <optional>
#include <span>

#include "io/text/table_layout.hpp"

namespace hiclens {

/// A few rows from the top of a table.
using SampleRows = std::vector<std::vector<std::string>>;

/// The layout that column names spell out, if they name two loci.
[[nodiscard]] std::optional<TableLayout> layout_from_header(const std::vector<std::string>& names,
                                                            const SampleRows& rows);

/// The known format that the first row and most of the others fit.
[[nodiscard]] std::optional<TableLayout> layout_from_rows(const SampleRows& rows);

/// Whether `row` has a chromosome and a position where `columns` expects them.
[[nodiscard]] bool names_two_loci(const std::vector<std::string>& row, const TableColumns& columns);

}  // namespace hiclens
