#pragma once

#include "io/text/parsed_table.hpp"

namespace hiclens {

/// The assembly that the user named or the file declares. If there is none, asks, and suggests
/// the built-in assemblies that `cell` fits.
[[nodiscard]] GenomePtr choose_genome(const std::filesystem::path& file, const ParsedTable& table,
                                      const ParsedCell& cell, const ImportOptions& options);

/// Renumbers the cell's chromosomes as in `genome`, and drops and counts what has no place there.
/// Asks if contacts run past a chromosome's end, the sign of a wrong assembly, or if a typical cell has most
/// of its contacts elsewhere.
void place_on_genome(const std::filesystem::path& file, const Genome& genome, const ImportOptions& options,
                     bool is_typical, ParsedCell& cell, std::vector<std::string>& notes);

}  // namespace hiclens
