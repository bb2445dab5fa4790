#pragma once

#include <optional>

#include "io/text/table_layout.hpp"

namespace hiclens {

/// The known format that the first row and most of the others fit. `is_one_chromosome` is set if the user
/// named one, which speaks for a matrix.
[[nodiscard]] std::optional<TableLayout> layout_from_rows(const SampleRows& rows, bool is_one_chromosome);

}  // namespace hiclens
