#pragma once

#include "base/job.hpp"
#include "io/text/table_layout.hpp"

namespace hiclens {

/// The best guess from the first lines and the user's answers. It asks nothing, and has no format if
/// no contacts were recognised.
[[nodiscard]] TableLayout guess_layout(const std::filesystem::path& file, const ImportOptions& options);

/// The same with the columns that tell cells apart, which may take reading the file. Asks or refuses
/// where anything is left open.
[[nodiscard]] TableLayout detect_layout(const std::filesystem::path& file, const ImportOptions& options,
                                        const Job& job);

}  // namespace hiclens
