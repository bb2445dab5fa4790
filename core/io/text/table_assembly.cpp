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

using Placement = GenomePlacement::Place;
constexpr int nowhere = Placement::nowhere;

/// Reads mapped to both parents' genomes have chromosomes such as chr1_B6 and chr1_CAST. These are the two
/// endings, in the order listed, if most of `declared` come in such pairs of one length.
std::vector<std::string> parent_endings(const std::vector<Chromosome>& declared) {
  std::map<std::pair<std::string, Bp>, std::vector<std::string>> endings_by_stem;
  for (const auto& [name, length] : declared) {
    const std::size_t mark = name.find_last_of("_.-");
    if (mark != std::string::npos)
      endings_by_stem[{name.substr(0, mark), length}].push_back(name.substr(mark));
  }
  std::map<std::vector<std::string>, std::size_t> votes;
  for (const auto& [stem, endings] : endings_by_stem) {
    if (endings.size() == 2 && 4 * ++votes[endings] > declared.size()) return endings;
  }
  return {};
}

/// `name` with its parent's ending written as dip-c does.
std::string with_usual_parent(const std::string& name, const std::vector<std::string>& endings) {
  if (split_homologue(name, {}).second != Homologue::unknown) return name;
  for (std::size_t parent = 0; parent < endings.size(); ++parent) {
    if (!name.ends_with(endings[parent])) continue;
    const bool is_maternal = lower_case(endings[0]).substr(1).starts_with("mat") ? parent == 0 : parent == 1;
    return name.substr(0, name.size() - endings[parent].size()) + (is_maternal ? "(mat)" : "(pat)");
  }
  return name;
}

std::vector<Chromosome> without_homologues(std::vector<Chromosome> declared) {
  const std::vector<std::string> endings = parent_endings(declared);
  for (Chromosome& chromosome : declared) chromosome.name = with_usual_parent(chromosome.name, endings);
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

std::vector<Placement> placements(const ParsedTable& table, const Genome& genome) {
  const std::vector<std::string>& names = table.chromosome_names;
  const std::vector<std::string> endings = parent_endings(table.declared_chromosomes);
  // In a mixture of species, hg19_chr1 and mm10_chr1 must not both become chr1.
  const bool mixed = prefixes_of(names).size() > 1;
  const std::set<std::string> all(names.begin(), names.end());
  std::vector<Placement> placed;
  for (const std::string& name : names) {
    Placement place{genome.find(name).value_or(nowhere)};
    if (place.chromosome == nowhere) {
      const auto [stem, homologue] = split_homologue(with_usual_parent(name, endings), all);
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
std::vector<std::string> fitting_assemblies(const ParsedTable& table, const ParsedCell& cell) {
  std::vector<Bp> reached(table.chromosome_names.size());
  for (const Contact& contact : cell.contacts) {
    reached[contact.chromosome1] = std::max<Bp>(reached[contact.chromosome1], contact.position1);
    reached[contact.chromosome2] = std::max<Bp>(reached[contact.chromosome2], contact.position2);
  }
  std::multimap<Bp, std::string> by_slack;
  for (const GenomePtr& assembly : built_in_assemblies()) {
    const std::vector<Placement> placed = placements(table, *assembly);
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
                      const ParsedTable& table, const ParsedCell& cell) {
  const std::vector<std::string> fitting = fitting_assemblies(table, cell);
  const std::string remedy =
      fitting.empty()
          ? "Give the chrom.sizes file of the genome that it was mapped to; no built-in assembly fits"
          : std::format("Choose the assembly that it was mapped to; its contacts fit {}", listed(fitting));
  throw Question(topic, about_file(file, cause, remedy));
}

}  // namespace

GenomePtr stated_genome(const fs::path& file, const ParsedTable& table, const ImportOptions& options) {
  const std::set<std::string> prefixes = prefixes_of(table.chromosome_names);
  GenomePtr declared = find_assembly(table.declared_assembly);
  if (!declared && prefixes.size() == 1) declared = find_assembly(*prefixes.begin());
  if (!table.declared_chromosomes.empty()) {
    declared = genome_of_file(file, table.declared_assembly, without_homologues(table.declared_chromosomes));
  }
  if (declared) check_declared_genome(file, *declared, options);
  return options.genome.empty() ? declared : load_genome(options.genome);
}

void ask_for_genome(const fs::path& file, const ParsedTable& table, const ParsedCell& cell) {
  ask(Question::Topic::assembly, file, "the file does not say which genome assembly it is on", table, cell);
}

GenomePlacement::GenomePlacement(fs::path file, const ParsedTable& table, GenomePtr genome,
                                 const ImportOptions& options)
    : file_(std::move(file)),
      table_(table),
      genome_(std::move(genome)),
      options_(options),
      places_(placements(table, *genome_)),
      genome_name_(genome_->name().empty() ? "the given genome" : genome_->name()) {
  for (std::size_t at = 0; at < places_.size(); ++at) {
    if (places_[at].chromosome == nowhere) unknown_names_.push_back(table.chromosome_names[at]);
  }
}

void GenomePlacement::require_fit(const ParsedCell& cell) const {
  const Misfit misfit = misfit_of(cell, places_, *genome_);
  // A chrom.sizes file may list a few chromosomes on purpose, and a mixture is half another species.
  const bool whole_assembly =
      find_assembly(options_.genome) && prefixes_of(table_.chromosome_names).size() < 2;
  if (misfit.mostly_unknown() && (misfit.unknown == misfit.total || whole_assembly)) {
    ask(Question::Topic::assembly, file_,
        std::format("its chromosomes ({}) are not in {}", listed(unknown_names_, 4), genome_name_), table_,
        cell);
  }
}

void GenomePlacement::place(ParsedCell& cell, std::vector<std::string>& notes) const {
  const Misfit misfit = misfit_of(cell, places_, *genome_);
  if (misfit.overruns > 0 && !options_.drop_overruns) {
    ask(Question::Topic::overruns, file_,
        std::format("it does not seem to be on {}, with {} past the end of a chromosome (such as {})",
                    genome_name_, counted(misfit.overruns, "contact"), misfit.example),
        table_, cell);
  }
  if (misfit.unknown > 0) {
    cell.dropped["unmapped or on other chromosomes"] = misfit.unknown;
    notes.push_back(std::format("Not in {}: {}", genome_name_, listed(unknown_names_, 8)));
  }
  if (misfit.overruns > 0) cell.dropped["past the end of a chromosome"] = misfit.overruns;
  std::erase_if(cell.contacts,
                [&](const Contact& contact) { return fate_of(contact, places_, *genome_) != Fate::kept; });
  const auto place_end = [&](std::int32_t& chromosome, Homologue& homologue) {
    if (places_[chromosome].homologue != Homologue::unknown) homologue = places_[chromosome].homologue;
    chromosome = places_[chromosome].chromosome;
  };
  for (Contact& contact : cell.contacts) {
    place_end(contact.chromosome1, contact.homologue1);
    place_end(contact.chromosome2, contact.homologue2);
  }
}

}  // namespace hiclens
