#include "io/text/table_assembly.hpp"

#include <array>
#include <format>
#include <set>

#include "contacts/homologues.hpp"
#include "genome/assemblies.hpp"
#include "io/declared_genome.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

constexpr int nowhere = -1;

struct Placement {
  int chromosome = nowhere;
  Homologue homologue = Homologue::unknown;
};

std::vector<Chromosome> without_homologues(const std::vector<Chromosome>& declared) {
  std::set<std::string> names;
  for (const Chromosome& chromosome : declared) names.insert(chromosome.name);
  std::map<std::string, std::vector<Bp>> lengths;
  for (const auto& [name, length] : declared) lengths[split_homologue(name, names).first].push_back(length);
  std::vector<Chromosome> merged;
  std::set<std::string> taken;
  for (const Chromosome& chromosome : declared) {
    const std::string stem = split_homologue(chromosome.name, names).first;
    if (lengths[stem].front() != lengths[stem].back()) {
      merged.push_back(chromosome);
    } else if (taken.insert(stem).second) {
      merged.push_back({stem, chromosome.length});
    }
  }
  return merged;
}

std::set<std::string> prefixes_of(const std::vector<std::string>& names) {
  std::set<std::string> prefixes;
  for (const std::string& name : names) {
    if (const auto prefix = assembly_prefix(name); !prefix.empty()) prefixes.emplace(prefix);
  }
  return prefixes;
}

bool prefix_names(std::string_view prefix, const Genome& genome) {
  if (const GenomePtr named = find_assembly(prefix)) return genome_conflict(genome, *named).empty();
  const std::string species = lower_case(prefix);
  return (species == "human" && (genome.name().starts_with("hg") || genome.name().starts_with("T2T"))) ||
         (species == "mouse" && genome.name().starts_with("mm"));
}

std::vector<Placement> placements(const std::vector<std::string>& names, const Genome& genome) {
  // In a mixture of species, hg19_chr1 and mm10_chr1 must not both become chr1.
  const bool mixed = prefixes_of(names).size() > 1;
  const std::set<std::string> all(names.begin(), names.end());
  std::vector<Placement> placed;
  for (const std::string& name : names) {
    Placement place{genome.find(name).value_or(nowhere)};
    if (place.chromosome == nowhere) {
      const auto [stem, homologue] = split_homologue(name, all);
      place = {genome.find(stem).value_or(nowhere), homologue};
    }
    const std::string_view prefix = assembly_prefix(name);
    if (mixed && place.chromosome != nowhere && !prefix.empty() && genome[place.chromosome].name != name &&
        !prefix_names(prefix, genome)) {
      place = {};
    }
    placed.push_back(place);
  }
  return placed;
}

/// How a cell's contacts sit on a genome.
struct Misfit {
  double total = 0;
  double unknown = 0;
  double overruns = 0;
  std::string example;

  [[nodiscard]] bool mostly_unknown() const { return 2 * unknown > total; }
};

enum class Fate : std::uint8_t { kept, unknown, overrun };

Fate fate_of(const Contact& contact, const std::vector<Placement>& placed, const Genome& genome) {
  const int first = placed[contact.chromosome1].chromosome;
  const int second = placed[contact.chromosome2].chromosome;
  if (first == nowhere || second == nowhere) return Fate::unknown;
  return contact.position1 < genome[first].length && contact.position2 < genome[second].length
             ? Fate::kept
             : Fate::overrun;
}

Misfit misfit_of(const ParsedCell& cell, const std::vector<Placement>& placed, const Genome& genome) {
  Misfit misfit;
  for (const Contact& contact : cell.contacts) {
    misfit.total += contact.count;
    const Fate fate = fate_of(contact, placed, genome);
    if (fate == Fate::unknown) misfit.unknown += contact.count;
    if (fate != Fate::overrun) continue;
    misfit.overruns += contact.count;
    if (!misfit.example.empty()) continue;
    const bool first = contact.position1 >= genome[placed[contact.chromosome1].chromosome].length;
    const Chromosome& chromosome =
        genome[placed[first ? contact.chromosome1 : contact.chromosome2].chromosome];
    misfit.example = std::format("{}:{}, though {} has {} bp", chromosome.name,
                                 format_count(1.0 + (first ? contact.position1 : contact.position2)),
                                 chromosome.name, format_count(chromosome.length));
  }
  return misfit;
}

/// The built-in assemblies that hold the contacts, the tightest fit first.
std::vector<std::string> fitting_assemblies(const ParsedCell& cell) {
  std::vector<Bp> reached(cell.chromosome_names.size());
  for (const Contact& contact : cell.contacts) {
    reached[contact.chromosome1] = std::max<Bp>(reached[contact.chromosome1], contact.position1);
    reached[contact.chromosome2] = std::max<Bp>(reached[contact.chromosome2], contact.position2);
  }
  std::multimap<Bp, std::string> by_slack;
  for (const GenomePtr& assembly : built_in_assemblies()) {
    const std::vector<Placement> placed = placements(cell.chromosome_names, *assembly);
    const Misfit misfit = misfit_of(cell, placed, *assembly);
    if (misfit.overruns > 0 || misfit.unknown > 0.02 * misfit.total) continue;
    Bp slack = 0;
    for (std::size_t at = 0; at < placed.size(); ++at) {
      if (placed[at].chromosome != nowhere) slack += (*assembly)[placed[at].chromosome].length - reached[at];
    }
    by_slack.emplace(slack, assembly->name());
  }
  std::vector<std::string> names;
  for (const auto& [slack, name] : by_slack) names.push_back(name);
  return names;
}

[[noreturn]] void ask(Question::Topic topic, const fs::path& file, std::string_view cause,
                      const ParsedCell& cell) {
  const std::vector<std::string> fitting = fitting_assemblies(cell);
  const std::string remedy =
      fitting.empty()
          ? "Give the chrom.sizes file of the genome that it was mapped to; no built-in assembly fits"
          : std::format("Choose the assembly that it was mapped to; its contacts fit {}", listed(fitting));
  throw Question(topic, about_file(file, cause, remedy));
}

}  // namespace

GenomePtr choose_genome(const fs::path& file, const ParsedTable& table, const ParsedCell& cell,
                        const ImportOptions& options) {
  const std::set<std::string> prefixes = prefixes_of(cell.chromosome_names);
  GenomePtr declared = find_assembly(table.declared_assembly);
  if (!declared && prefixes.size() == 1) declared = find_assembly(*prefixes.begin());
  if (!table.declared_chromosomes.empty()) {
    declared = genome_of_file(file, table.declared_assembly, without_homologues(table.declared_chromosomes));
  }
  if (declared) check_declared_genome(file, *declared, options);
  if (!options.genome.empty()) return load_genome(options.genome);
  if (declared) return declared;
  ask(Question::Topic::assembly, file, "the file does not say which genome assembly it is on", cell);
}

void place_on_genome(const fs::path& file, const Genome& genome, const ImportOptions& options,
                     bool is_typical, ParsedCell& cell, std::vector<std::string>& notes) {
  const std::vector<Placement> placed = placements(cell.chromosome_names, genome);
  const Misfit misfit = misfit_of(cell, placed, genome);
  const std::string genome_name = genome.name().empty() ? "the given genome" : genome.name();
  std::vector<std::string> unknown_names;
  for (std::size_t at = 0; at < placed.size(); ++at) {
    if (placed[at].chromosome == nowhere) unknown_names.push_back(cell.chromosome_names[at]);
  }
  // A chrom.sizes file may list a few chromosomes on purpose, and a mixture is half another species.
  const bool whole_assembly = find_assembly(options.genome) && prefixes_of(cell.chromosome_names).size() < 2;
  if (is_typical && misfit.mostly_unknown() && (misfit.unknown == misfit.total || whole_assembly)) {
    ask(Question::Topic::assembly, file,
        std::format("its chromosomes ({}) are not in {}", listed(unknown_names, 4), genome_name), cell);
  }
  if (misfit.overruns > 0 && !options.drop_overruns) {
    ask(Question::Topic::overruns, file,
        std::format("it does not seem to be on {}, with {} past the end of a chromosome (such as {})",
                    genome_name, counted(misfit.overruns, "contact"), misfit.example),
        cell);
  }

  if (misfit.unknown > 0) {
    cell.dropped["unmapped or on other chromosomes"] = misfit.unknown;
    notes.push_back(std::format("Not in {}: {}", genome_name, listed(unknown_names, 8)));
  }
  if (misfit.overruns > 0) cell.dropped["past the end of a chromosome"] = misfit.overruns;
  std::erase_if(cell.contacts,
                [&](const Contact& contact) { return fate_of(contact, placed, genome) != Fate::kept; });
  const auto place = [&](std::int32_t& chromosome, Homologue& homologue) {
    if (placed[chromosome].homologue != Homologue::unknown) homologue = placed[chromosome].homologue;
    chromosome = placed[chromosome].chromosome;
  };
  for (Contact& contact : cell.contacts) {
    place(contact.chromosome1, contact.homologue1);
    place(contact.chromosome2, contact.homologue2);
  }
}

}  // namespace hiclens
