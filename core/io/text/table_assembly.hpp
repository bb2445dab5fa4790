#pragma once

#include "io/text/parsed_table.hpp"

namespace hiclens {

/// The assembly that the user named or the file declares. If there is none, asks, and suggests
/// the built-in assemblies that the contacts fit.
[[nodiscard]] GenomePtr choose_genome(const std::filesystem::path& file, const ParsedTable& table,
                                      const ImportOptions& options);

/// Renumbers the cell's chromosomes as in `genome`, and drops and counts what has no place there.
/// Asks if contacts run past a chromosome's end, the sign of a wrong assembly.
void place_on_genome(const std::filesystem::path& file, const Genome& genome, const ImportOptions& options,
                     ParsedCell& cell, std::vector<std::string>& notes);

}  // namespace hiclens
