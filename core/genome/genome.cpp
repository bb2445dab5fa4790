#include "genome/genome.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "base/error.hpp"
#include "genome/assembly_annotation.hpp"

namespace hiclens {
namespace {

constexpr int ambiguous = -1;

/// Accessions that follow each other, and the chromosomes that they are: numbered ones, then the named.
struct Accessions {
  std::string_view prefix;
  int first = 0;
  int numbered = 0;
  std::vector<std::string_view> named;
};

/// The chromosome that a RefSeq or GenBank accession such as nc_000067.6 stands for in the built-in species;
/// else `name`.
std::string without_accession(const std::string& name) {
  static const std::vector<Accessions> runs{{"nc_", 1, 22, {"x", "y"}},
                                            {"cm", 663, 22, {"x", "y"}},
                                            {"nc_", 60925, 22, {"x", "y"}},
                                            {"nc_", 12920, 0, {"m"}},  // human
                                            {"nc_", 67, 19, {"x", "y"}},
                                            {"cm", 994, 19, {"x", "y"}},
                                            {"nc_", 5089, 0, {"m"}},  // mouse
                                            {"nt_", 33777, 0, {"3r", "2r", "2l"}},
                                            {"nt_", 37436, 0, {"3l"}},
                                            {"nc_", 4353, 0, {"4", "x"}},
                                            {"nc_", 24511, 0, {"m", "y"}},  // fly
                                            {"nc_", 3279, 0, {"i", "ii", "iii", "iv", "v", "x"}},
                                            {"nc_", 1328, 0, {"m"}}};  // worm
  constexpr std::size_t digits = 6;
  for (const Accessions& run : runs) {
    if (!name.starts_with(run.prefix) || std::min(name.find('.'), name.size()) != run.prefix.size() + digits)
      continue;
    const auto at =
        std::llround(parse_number(name.substr(run.prefix.size(), digits)).value_or(-1)) - run.first;
    if (at < 0 || at >= run.numbered + std::ssize(run.named)) continue;
    return at < run.numbered ? std::to_string(at + 1) : std::string(run.named[at - run.numbered]);
  }
  return name;
}

std::string alias_of(std::string_view name) {
  if (const auto prefix = assembly_prefix(name); !prefix.empty()) name.remove_prefix(prefix.size() + 1);
  std::string alias = without_accession(lower_case(name));
  if (alias.starts_with("chr")) alias.erase(0, 3);
  // pandas writes a column of chromosome numbers as 1.0.
  if (alias.ends_with(".0")) alias.resize(alias.size() - 2);
  return alias == "mt" || alias == "mtdna" ? "m" : alias;
}

/// The letters that end a size: "Mb" of "11.2Mb".
std::string_view unit_of(std::string_view size) { return size.substr(size.find_last_of("0123456789.") + 1); }

[[noreturn]] void refuse_name(const Genome& genome, std::string_view name, bool may_be_gene) {
  std::vector<std::string> names;
  for (const Chromosome& known : genome.chromosomes()) names.push_back(known.name);
  const AssemblyAnnotation annotation = may_be_gene ? annotation_of(genome) : AssemblyAnnotation();
  std::string message = std::format("There is no chromosome {}“{}”. This genome has {}.",
                                    annotation.genes.empty() ? "" : "or gene ", name, listed(names, 6));
  if (annotation.can_be_downloaded())
    message +=
        std::format(" To find genes by name, download those of {} in the Display pane.", annotation.assembly);
  throw UserError(message);
}

Region parse_gene(const Genome& genome, std::string_view text) {
  const std::size_t plus = text.rfind('+');
  const auto margin =
      plus == std::string_view::npos ? std::nullopt : parse_bp(trimmed(text.substr(plus + 1)));
  const std::string_view name = margin ? trimmed(text.substr(0, plus)) : text;
  const std::vector<Region> places = find_gene(genome, name);
  if (places.empty()) refuse_name(genome, name, true);
  if (places.size() > 1) {
    std::string all;
    for (const Region& place : places | std::views::take(6))
      all += (all.empty() ? "" : "; ") + format_region(genome, place);
    throw UserError(std::format("The gene {} lies at {} places, such as {}. Give one of them.", name,
                                places.size(), all));
  }
  const Region gene = places.front();
  const Bp length = genome[gene.chromosome].length;
  const Bp extra = std::clamp<Bp>(margin.value_or(0), 0, length);
  return {gene.chromosome, std::max<Bp>(gene.start - extra, 0), std::min(gene.end + extra, length)};
}

}  // namespace

std::string_view assembly_prefix(std::string_view chromosome) {
  const std::size_t at = lower_case(chromosome).find("_chr");
  return at == std::string::npos ? std::string_view() : chromosome.substr(0, at);
}

Genome::Genome(std::string name, std::vector<Chromosome> chromosomes)
    : name_(std::move(name)), chromosomes_(std::move(chromosomes)) {
  if (chromosomes_.empty()) throw UserError("no chromosome is listed");
  for (int index = 0; index < size(); ++index) {
    const Chromosome& chromosome = chromosomes_[index];
    if (chromosome.length < 1 || chromosome.length > max_chromosome_length) {
      throw UserError(std::format("the length of {} is not between 1 and {} bp", chromosome.name,
                                  format_count(max_chromosome_length)));
    }
    if (!by_name_.emplace(chromosome.name, index).second) {
      throw UserError(std::format("chromosome {} is listed twice", chromosome.name));
    }
    const auto [entry, is_new] = by_alias_.emplace(alias_of(chromosome.name), index);
    if (!is_new) entry->second = ambiguous;
  }
}

std::optional<int> Genome::find(std::string_view name) const {
  if (const auto found = by_name_.find(std::string(name)); found != by_name_.end()) return found->second;
  const auto found = by_alias_.find(alias_of(name));
  if (found == by_alias_.end() || found->second == ambiguous) return std::nullopt;
  return found->second;
}

Region parse_region(const Genome& genome, std::string_view text) {
  text = trimmed(text);
  if (const auto whole = genome.find(text)) return genome.whole(*whole);

  const std::size_t colon = text.rfind(':');
  const std::string_view name = trimmed(text.substr(0, colon));
  const auto chromosome = genome.find(name);
  if (!chromosome) {
    // Some genes of the fly have a colon in their name.
    if (colon == std::string_view::npos || !find_gene(genome, text).empty()) return parse_gene(genome, text);
    refuse_name(genome, name, false);
  }

  std::string range(text.substr(colon + 1));
  constexpr std::string_view en_dash = "–";  // as pasted from an article
  if (const auto at = range.find(en_dash); at != std::string::npos) range.replace(at, en_dash.size(), "-");
  const std::size_t dash = range.find('-');
  std::string first(trimmed(range.substr(0, dash)));
  const std::string last(dash == std::string::npos ? "" : trimmed(range.substr(dash + 1)));
  const auto end = parse_bp(last);
  if (unit_of(first).empty()) {
    // In "9.6-11.2Mb" the unit serves both ends; in "500000-2Mb" it cannot.
    const std::string with_unit = first + std::string(unit_of(last));
    if (const auto start = parse_bp(with_unit); start && end && *start < 100 * *end) first = with_unit;
  }
  const auto start = parse_bp(first);
  if (!start || !end || *start >= *end) {
    throw UserError(std::format("“{}” is not a region. Write it as {}:9.6-11.2Mb, with the start first.",
                                text, genome[*chromosome].name));
  }
  const Bp length = genome[*chromosome].length;
  if (*start >= length) {
    throw UserError(std::format("“{}” lies past the end of {}, which has {} bp.", text,
                                genome[*chromosome].name, format_count(length)));
  }
  return {*chromosome, *start, std::min(*end, length)};
}

std::string format_region(const Genome& genome, const Region& region) {
  const std::string& name = genome[region.chromosome].name;
  if (region == genome.whole(region.chromosome)) return name;
  return std::format("{}:{}-{}", name, format_count(region.start), format_count(region.end));
}

}  // namespace hiclens
