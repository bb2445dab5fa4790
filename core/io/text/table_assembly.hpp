#pragma once

#include "contacts/homologues.hpp"
#include "io/text/parsed_table.hpp"

namespace hiclens {

/// The assembly that the user named or the file declares; null if there is none.
[[nodiscard]] GenomePtr stated_genome(const std::filesystem::path& file, const ParsedTable& table,
                                      const ImportOptions& options);

/// Asks for the assembly, and suggests the built-in ones that `cell` fits.
[[noreturn]] void ask_for_genome(const std::filesystem::path& file, const ParsedTable& table,
                                 const ParsedCell& cell);

/// Where a table's chromosomes lie in a genome.
class GenomePlacement {
 public:
  struct Place {
    static constexpr int nowhere = -1;

    int chromosome = nowhere;
    Homologue homologue = Homologue::unknown;
  };

  GenomePlacement(std::filesystem::path file, const ParsedTable& table, GenomePtr genome,
                  const ImportOptions& options);

  /// Asks if most of the cell's contacts are on other chromosomes than the genome's.
  void require_fit(const ParsedCell& cell) const;
  /// Renumbers the cell's chromosomes as in the genome, and drops and counts what has no place there.
  /// Asks if contacts run past a chromosome's end, the sign of a wrong assembly.
  void place(ParsedCell& cell, std::vector<std::string>& notes) const;

 private:
  std::filesystem::path file_;
  const ParsedTable& table_;
  GenomePtr genome_;
  const ImportOptions& options_;
  std::vector<Place> places_;
  std::string genome_name_;
  std::vector<std::string> unknown_names_;
};

}  // namespace hiclens
