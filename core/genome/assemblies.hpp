#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "genome/genome.hpp"

namespace hiclens {

[[nodiscard]] const std::vector<GenomePtr>& built_in_assemblies();
[[nodiscard]] std::vector<std::string> built_in_assembly_names();

/// By its UCSC or GRC name ("mm10", "GRCm38") in any letter case; null if unknown.
[[nodiscard]] GenomePtr find_assembly(std::string_view name);

/// Reads "name length" lines. Further columns, as in a .fai index, are ignored.
[[nodiscard]] std::vector<Chromosome> parse_chrom_sizes(std::string_view text);

/// A genome that a file lists. Without a name of its own it takes that of the built-in assembly
/// with the same lengths.
[[nodiscard]] GenomePtr listed_genome(std::string name, std::vector<Chromosome> chromosomes);

/// Why the two cannot be one assembly ("chr1 has … bp, not …"), or empty if they can.
[[nodiscard]] std::string genome_conflict(const Genome& found, const Genome& expected);

}  // namespace hiclens
