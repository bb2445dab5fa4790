#include "io/text/field_kinds.hpp"

#include <algorithm>

#include "base/fields.hpp"
#include "genome/genome.hpp"
#include "io/text/numbers.hpp"

namespace hiclens {
namespace {

constexpr auto none = std::string_view::npos;
constexpr std::string_view bases = "ACGTN";
constexpr std::string_view digits = "0123456789";

std::optional<Bp> parse_coordinate(std::string_view text) {
  const auto number = parse_position(text);
  if (!number || *number > max_chromosome_length) return std::nullopt;
  return static_cast<Bp>(*number);
}

/// `numbers` is a start, or a start and an end with `mark` between them.
std::optional<LocusField> locus_of(std::string_view chromosome, std::string_view numbers, char mark) {
  const std::size_t between = numbers.find(mark);
  const auto start = parse_coordinate(numbers.substr(0, between));
  if (chromosome.empty() || !start) return std::nullopt;
  LocusField locus{.chromosome = chromosome, .start = *start};
  if (between == none) return locus;
  locus.end = parse_coordinate(numbers.substr(between + 1));
  return locus.end > locus.start ? std::optional(locus) : std::nullopt;
}

}  // namespace

bool is_number(std::string_view field) {
  return parse_value(field) || parse_position(field) || is_missing_value(field);
}

bool is_text(std::string_view field) { return !is_number(field); }

bool is_position(std::string_view field) { return parse_position(field).has_value(); }

bool is_chromosome(std::string_view field) {
  constexpr double most_chromosomes = 1000;
  if (const auto number = parse_grouped_number(field))
    return *number < most_chromosomes && field.find_first_not_of(digits) == none;
  return !field.empty() && !is_number(field) && field != "+" && field != "-" && field != ".";
}

bool is_strand(std::string_view field) {
  return field == "+" || field == "-" || field == "." || field == "0" || field == "1" || field == "16";
}

bool is_pair_type(std::string_view field) {
  return field.size() == 2 && field.find_first_not_of("URDNMWXurdnmwx") == none;
}

bool is_barcode(std::string_view field) {
  constexpr std::size_t fewest_bases = 6;
  if (field.starts_with("CB:Z:")) field.remove_prefix(5);
  return std::min(field.find_first_not_of(bases), field.size()) >= fewest_bases &&
         field.find_first_not_of("ACGTN0123456789+-_,.") == none;
}

std::string_view barcode_in(std::string_view read_name) {
  constexpr std::size_t fewest_bases = 8;
  std::string_view longest;
  for (std::size_t begin = 0; begin < read_name.size();) {
    const std::size_t end = std::min(read_name.find_first_not_of("ACGTN+", begin), read_name.size());
    if (end - begin > longest.size()) longest = read_name.substr(begin, end - begin);
    begin = end + 1;
  }
  return longest.size() >= fewest_bases ? longest : std::string_view();
}

std::optional<LocusField> parse_locus(std::string_view field) {
  if (const std::size_t colon = field.find(':'); colon != none)
    return locus_of(field.substr(0, colon), field.substr(colon + 1), '-');
  if (const std::size_t comma = field.find(','); comma != none) {
    const std::size_t last = field.rfind(',');
    if (last == comma || last + 2 != field.size()) return std::nullopt;
    auto leg = locus_of(field.substr(0, comma), field.substr(comma + 1, last - comma - 1), ',');
    if (leg) leg->phase = field.substr(last + 1);
    return leg;
  }
  // Without a colon, only the usual names tell a locus from any other word with a number.
  const std::size_t mark = field.find_first_of("-_");
  if (mark == none || lower_case(field.substr(0, 3)) != "chr") return std::nullopt;
  return locus_of(field.substr(0, mark), field.substr(mark + 1), field[mark]);
}

}  // namespace hiclens
