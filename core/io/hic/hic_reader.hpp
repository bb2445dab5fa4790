#pragma once

#include "contacts/source.hpp"
#include "io/import_options.hpp"

namespace hiclens {

/// Opens a Juicer .hic file of version 6 to 9. Its raw counts are read from disk region by region.
[[nodiscard]] SourcePtr read_hic(const std::filesystem::path& file, const ImportOptions& options,
                                 const Job& job);

}  // namespace hiclens
