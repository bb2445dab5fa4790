#include "io/declared_genome.hpp"

#include <format>

#include "base/error.hpp"
#include "genome/assemblies.hpp"
#include "io/text_stream.hpp"

namespace hiclens {

GenomePtr load_genome(const std::string& name_or_path) {
  if (GenomePtr assembly = find_assembly(name_or_path)) return assembly;
  if (std::error_code unknown; !std::filesystem::exists(name_or_path, unknown)) {
    refuse_file(name_or_path, "this is neither a built-in assembly nor a chrom.sizes file that exists",
                "Built in are " + listed(built_in_assembly_names()));
  }
  const std::string text = read_small_text(name_or_path);
  try {
    return listed_genome("", parse_chrom_sizes(text));
  } catch (const UserError& error) {
    refuse_file(name_or_path, error.what(), "Give one chromosome a line, such as “chr1 195471971”");
  }
}

void check_declared_genome(const std::filesystem::path& file, const Genome& declared,
                           const ImportOptions& options) {
  if (options.genome.empty()) return;
  const std::string conflict = genome_conflict(declared, *load_genome(options.genome));
  if (conflict.empty()) return;
  const std::string own = declared.name().empty() ? "another assembly" : declared.name();
  throw Question(
      Question::Topic::assembly,
      about_file(file, std::format("the file is on {}, not on {} ({})", own, options.genome, conflict),
                 "Name no assembly, and the file's own is used"));
}

GenomePtr genome_of_file(const std::filesystem::path& file, std::string name,
                         std::vector<Chromosome> chromosomes) {
  try {
    return listed_genome(std::move(name), std::move(chromosomes));
  } catch (const UserError& error) {
    refuse_file(file, error.what(), "Write the file again with a correct list of chromosomes");
  }
}

}  // namespace hiclens
