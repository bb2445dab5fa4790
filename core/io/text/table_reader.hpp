#pragma once

#include "contacts/source.hpp"
#include "io/text/table_layout.hpp"

namespace hiclens {

/// Reads the cells of a text file. Several `files` are one cell's matrices, a chromosome each.
[[nodiscard]] std::vector<SourcePtr> read_table(const std::vector<std::filesystem::path>& files,
                                                const std::string& name, const ImportOptions& options,
                                                const Job& job);

}  // namespace hiclens
