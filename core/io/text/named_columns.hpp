#pragma once

// The roles that a table's header spells out.

#include <optional>

#include "io/text/table_layout.hpp"

namespace hiclens {

/// The columns of the two loci, if the header names them and the first row has them.
[[nodiscard]] std::optional<TableLayout> layout_from_header(const Row& header, const SampleRows& rows);

/// Names the columns of `layout` by its header, and gives those outside the loci the roles that their names
/// imply.
void apply_header(TableLayout& layout);

/// Takes the numbers straight after the loci for a count or, under a header, for several cells' counts.
void find_unnamed_counts(TableLayout& layout);

/// "Chr_A" and "chrom 1" become "chra" and "chrom1".
[[nodiscard]] std::string plain_name(std::string_view heading);

}  // namespace hiclens
