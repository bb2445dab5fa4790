#include "genome/assembly_annotation.hpp"

#include <map>
#include <mutex>
#include <regex>

#include "base/fields.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "genome/assemblies.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_gene_file = 256 << 20;

/// The lengths decide, since files name their assembly in many ways, and sometimes wrongly.
std::string ucsc_name_of(const Genome& genome) {
  for (const GenomePtr& known : built_in_assemblies()) {
    if (genome_conflict(genome, *known).empty()) return known->name() == "T2T-CHM13" ? "hs1" : known->name();
  }
  // Such as rn7 and danRer11. Nothing else may become part of a path or an address.
  static const std::regex ucsc_form("[a-z]{2,3}([A-Z][a-z]{2})?[0-9]{1,2}");
  return !find_assembly(genome.name()) && std::regex_match(genome.name(), ucsc_form) ? genome.name() : "";
}

struct GenePlace {
  std::string name;
  std::string chromosome;
  Bp start = 0;
  Bp end = 0;
};
/// By their names in lower case.
using GenePlaces = std::multimap<std::string, GenePlace>;

GenePlaces read_gene_places(const fs::path& file) {
  GenePlaces places;
  const std::string text = read_bytes(file, largest_gene_file);
  Fields fields;
  for (Lines lines(text); lines.next();) {
    fields.split(lines.line(), '\t');
    const auto start = parse_bp(fields[1]);
    const auto end = parse_bp(fields[2]);
    if (start && end)
      places.emplace(lower_case(fields[3]),
                     GenePlace{std::string(fields[3]), std::string(fields[0]), *start, *end});
  }
  return places;
}

/// Read once, since every cell of a batch asks.
const GenePlaces& gene_places(const fs::path& file) {
  static std::mutex mutex;
  static std::map<std::string, GenePlaces> known;
  const std::scoped_lock lock(mutex);
  const std::string stamp = file_stamp(file);
  if (!known.contains(stamp)) known.emplace(stamp, read_gene_places(file));
  return known.at(stamp);
}

}  // namespace

fs::path download_folder(const std::string& assembly) { return cache_folder() / "annotation" / assembly; }

AssemblyAnnotation annotation_of(const Genome& genome) {
  const std::string assembly = ucsc_name_of(genome);
  if (assembly.empty()) return {};
  const auto find = [&](std::string_view name) {
    for (const fs::path& folder : {resource_folder() / "annotation" / assembly, download_folder(assembly)}) {
      if (std::error_code unknown; fs::exists(folder / name, unknown)) return folder / name;
    }
    return fs::path();
  };
  return {.assembly = assembly,
          .genes = find(AssemblyAnnotation::genes_name),
          .bands = find(AssemblyAnnotation::bands_name),
          .cpg = find(AssemblyAnnotation::cpg_name),
          .gene_density = find(AssemblyAnnotation::gene_density_name)};
}

std::vector<Region> find_gene(const Genome& genome, std::string_view name) {
  const fs::path file = annotation_of(genome).genes;
  if (file.empty()) return {};
  std::vector<Region> exact;
  std::vector<Region> any_case;
  const auto [first, last] = gene_places(file).equal_range(lower_case(name));
  for (const auto& [key, gene] : std::ranges::subrange(first, last)) {
    const auto chromosome = genome.find(gene.chromosome);
    if (!chromosome || gene.start >= genome[*chromosome].length) continue;
    // In the fly, letter case alone tells some genes apart.
    (gene.name == name ? exact : any_case)
        .push_back({*chromosome, gene.start, std::min(gene.end, genome[*chromosome].length)});
  }
  return exact.empty() ? any_case : exact;
}

}  // namespace hiclens
