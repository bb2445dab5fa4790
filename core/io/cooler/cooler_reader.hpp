#pragma once

#include "contacts/source.hpp"
#include "io/import_options.hpp"
#include "io/provenance.hpp"

namespace hiclens {

/// One cell of an HDF5 file.
struct CoolerCell {
  std::string name;
  /// A cooler, or a group that holds one for each resolution.
  std::string group = "/";
  /// One of an .scool's cells.
  bool is_member = false;
  /// Set if HiCLens wrote it.
  std::optional<Origin> origin;
};

/// The cells of a .cool, .mcool or .scool file at or under `group`.
[[nodiscard]] std::vector<CoolerCell> list_cooler_cells(const std::filesystem::path& file,
                                                        const std::string& group);

[[nodiscard]] SourcePtr read_cooler(const std::filesystem::path& file, const CoolerCell& cell,
                                    const ImportOptions& options, const Job& job);

}  // namespace hiclens
