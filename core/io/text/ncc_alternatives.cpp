#include "io/text/ncc_alternatives.hpp"

namespace hiclens {
namespace {

/// The two genomes of a hybrid differ by small insertions.
constexpr Bp largest_shift = 10'000;

/// For each name such as chr1.a, the number of "chr1", which is added to `names`.
std::vector<int> add_names_without_homologue(std::vector<std::string>& names) {
  const std::set all(names.begin(), names.end());
  NameNumbers numbers;
  for (const std::string& name : names) numbers(name);
  std::vector<int> plain;
  plain.reserve(names.size());
  for (const std::string& name : names) plain.push_back(numbers(split_homologue(name, all).first));
  names = numbers.names();
  return plain;
}

/// Nothing if they are different places.
std::optional<Contact> common_place(const Contacts& mappings, const std::vector<int>& plain) {
  if (mappings.empty()) return std::nullopt;
  const Contact& first = mappings.front();
  Contact common = first;
  for (const Contact& other : std::span(mappings).subspan(1)) {
    const bool is_same_copy =
        other.chromosome1 == first.chromosome1 && other.chromosome2 == first.chromosome2;
    if (is_same_copy || plain[other.chromosome1] != plain[first.chromosome1] ||
        plain[other.chromosome2] != plain[first.chromosome2] ||
        std::abs(other.position1 - first.position1) > largest_shift ||
        std::abs(other.position2 - first.position2) > largest_shift) {
      return std::nullopt;
    }
    if (other.chromosome1 != first.chromosome1) common.chromosome1 = plain[first.chromosome1];
    if (other.chromosome2 != first.chromosome2) common.chromosome2 = plain[first.chromosome2];
  }
  return common;
}

}  // namespace

std::optional<Alternative> Alternative::parse(std::string_view field) {
  const std::size_t point = field.find('.');
  const auto group = parse_number(field.substr(0, point));
  if (!group) return std::nullopt;
  const bool sized = point != std::string_view::npos;
  return Alternative{.group = *group, .sized = sized, .active = !sized || field.substr(point + 1) != "0"};
}

void resolve_alternatives(ParsedTable& table, const std::vector<Alternative>& lines) {
  ParsedCell& cell = table.cells.front();
  const std::vector<int> plain = add_names_without_homologue(table.chromosome_names);
  Contacts kept;
  Contacts active;
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end) {
    const auto continues = [&](const Alternative& line) {
      return line.sized ? line.group == 0 : line.group == lines[begin].group;
    };
    active.clear();
    for (; end < lines.size() && (end == begin || continues(lines[end])); ++end) {
      if (lines[end].active) active.push_back(cell.contacts[end]);
    }
    if (const auto contact = common_place(active, plain)) {
      kept.push_back(*contact);
    } else {
      ++cell.dropped["not uniquely mapped"];
    }
  }
  cell.contacts = std::move(kept);
}

}  // namespace hiclens
