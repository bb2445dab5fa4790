#pragma once

#include "io/import_options.hpp"

namespace hiclens {

/// A built-in assembly by name, or else a chrom.sizes file.
[[nodiscard]] GenomePtr load_genome(const std::string& name_or_path);

/// Refuses a file whose own chromosomes contradict the assembly that the user named.
void check_declared_genome(const std::filesystem::path& file, const Genome& declared,
                           const ImportOptions& options);

/// `listed_genome` for chromosomes read from `file`, which is named if they make no sense.
[[nodiscard]] GenomePtr genome_of_file(const std::filesystem::path& file, std::string name,
                                       std::vector<Chromosome> chromosomes);

}  // namespace hiclens
