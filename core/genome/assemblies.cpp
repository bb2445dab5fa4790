#include "genome/assemblies.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

#include "base/error.hpp"
#include "base/fields.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"

namespace hiclens {
namespace {

struct AssemblyName {
  std::string_view name;
  std::string_view synonym;
};

constexpr std::array<AssemblyName, 11> assembly_names{{{"hg38", "GRCh38"},
                                                       {"hg19", "GRCh37"},
                                                       {"hg18", "NCBI36"},
                                                       {"T2T-CHM13", "hs1"},
                                                       {"mm39", "GRCm39"},
                                                       {"mm10", "GRCm38"},
                                                       {"mm9", "NCBIM37"},
                                                       {"dm6", "BDGP6"},
                                                       {"dm3", "BDGP5"},
                                                       {"ce11", "WBcel235"},
                                                       {"ce10", "WS220"}}};

// Mitochondria and other small sequences differ between editions of one assembly.
constexpr Bp least_telling_length = 100'000;

/// Unlike a title or a header, it has the start of a length, or a chromosome's usual name.
bool is_broken_row(const Fields& fields) {
  std::string name = lower_case(fields[0]);
  if (name.starts_with("chr")) name.erase(0, 3);
  const bool is_usual_name = starts_with_digit(name) || name == "x" || name == "y" || name == "i";
  return fields.size() <= 2 && (starts_with_digit(fields[1]) || is_usual_name);
}

}  // namespace

std::vector<Chromosome> parse_chrom_sizes(std::string_view text) {
  std::vector<Chromosome> chromosomes;
  Fields fields;
  for (Lines lines(text); lines.next();) {
    if (is_blank(lines.line()) || lines.line().starts_with('#')) continue;
    fields.split(lines.line(), likely_separator(lines.line()));
    if (names_total(fields[0]) && !chromosomes.empty()) continue;
    const auto length = fields.size() >= 2 ? parse_grouped_number(fields[1]) : std::nullopt;
    if (length && *length >= 1 && *length < 1e15 &&
        *length == static_cast<double>(static_cast<Bp>(*length))) {
      chromosomes.push_back({std::string(fields[0]), static_cast<Bp>(*length)});
    } else if (!chromosomes.empty() || length || is_broken_row(fields)) {
      throw UserError(std::format("line {} is not a chromosome's name and length", lines.number()));
    }  // What stands above the first chromosome is a title or a header.
  }
  return chromosomes;
}

const std::vector<GenomePtr>& built_in_assemblies() {
  static const std::vector<GenomePtr> assemblies = [] {
    std::vector<GenomePtr> read;
    for (const std::string& name : built_in_assembly_names()) {
      const std::string text =
          read_bytes(resource_folder() / "assemblies" / (name + ".chrom.sizes"), 1 << 20);
      read.push_back(std::make_shared<Genome>(name, parse_chrom_sizes(text)));
    }
    return read;
  }();
  return assemblies;
}

std::vector<std::string> built_in_assembly_names() {
  std::vector<std::string> names;
  names.reserve(assembly_names.size());
  for (const AssemblyName& assembly : assembly_names) names.emplace_back(assembly.name);
  return names;
}

GenomePtr find_assembly(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (std::size_t index = 0; index < assembly_names.size(); ++index) {
    const auto& [ucsc, synonym] = assembly_names.at(index);
    if (wanted == lower_case(ucsc) || wanted == lower_case(synonym)) return built_in_assemblies()[index];
  }
  return nullptr;
}

GenomePtr listed_genome(std::string name, std::vector<Chromosome> chromosomes) {
  const Genome genome("", chromosomes);
  if (name.empty() || name == "unknown") {
    const auto fits = [&](const GenomePtr& assembly) { return genome_conflict(genome, *assembly).empty(); };
    const auto match = std::ranges::find_if(built_in_assemblies(), fits);
    name = match == built_in_assemblies().end() ? "" : (*match)->name();
  }
  return std::make_shared<Genome>(std::move(name), std::move(chromosomes));
}

std::string genome_conflict(const Genome& found, const Genome& expected) {
  bool any_shared = false;
  for (const Chromosome& chromosome : found.chromosomes()) {
    const auto match = expected.find(chromosome.name);
    if (!match) continue;
    const Bp length = expected[*match].length;
    if (length == chromosome.length) {
      any_shared = true;
    } else if (std::max(length, chromosome.length) >= least_telling_length) {
      return std::format("{} has {} bp, not {}", chromosome.name, format_count(chromosome.length),
                         format_count(length));
    }
  }
  return any_shared ? "" : "no chromosome is the same";
}

}  // namespace hiclens
