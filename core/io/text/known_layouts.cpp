#include "io/text/known_layouts.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "io/text/numbers.hpp"

namespace hiclens {
namespace {

using Row = std::vector<std::string>;
using Shape = TableLayout::Shape;

/// One letter a column: Chromosome, Position, End (past the position before it), Strand,
/// Number, Text, Kind of pair, Leg of a dip-c contact, or * for anything. A closing + allows more columns.
struct Pattern {
  std::string_view letters;
  std::string_view format;
  TableColumns columns;
  bool exact_positions = true;
  Shape shape = Shape::loci;
};

constexpr TableColumns plain{.chromosome = {0, 2}, .position = {1, 3}};
constexpr TableColumns with_count{.chromosome = {0, 2}, .position = {1, 3}, .count = 4};
constexpr TableColumns after_read_name{.chromosome = {1, 3}, .position = {2, 4}};
constexpr TableColumns intervals{.chromosome = {0, 3}, .position = {1, 4}, .end = {2, 5}};
constexpr TableColumns juicer{.chromosome = {1, 5}, .position = {2, 6}};

// The first that fits wins, so the more particular come first.
constexpr std::array<Pattern, 20> patterns{{
    {"LL",
     "dip-c contacts",
     {.chromosome = {0, 3}, .position = {1, 4}, .homologue = {2, 5}},
     true,
     Shape::dip_c},
    {"CPPPPSCPPPPSNNN", "NCC contacts", {.chromosome = {0, 6}, .position = {1, 7}, .ambiguity = 12}},
    {"SCPNSCPN", "Juicer short text", juicer},
    {"SCPNSCPNN", "Juicer short text", {.chromosome = {1, 5}, .position = {2, 6}, .count = 8}},
    {"SCPNSCPNNT+", "Juicer long text", juicer},
    {"*SCPNSCPNNN", "Juicer medium text", {.chromosome = {2, 6}, .position = {3, 7}}},
    {"TCPSCPS+", "HiC-Pro valid pairs", {.chromosome = {1, 4}, .position = {2, 5}}},
    {"*CPCPSSK+", "4DN pairs", {.chromosome = {1, 3}, .position = {2, 4}, .pair_type = 7}},
    {"*CPCPSS+", "4DN pairs", after_read_name},
    {"CPSCPS+", "contact table", {.chromosome = {0, 3}, .position = {1, 4}}},
    {"CPECPE**SS+", "BEDPE", intervals, false},
    {"CPECPEN+", "bedGraph 2D", {.chromosome = {0, 3}, .position = {1, 4}, .end = {2, 5}, .count = 6}, false},
    {"CPECPE+", "BEDPE", intervals, false},
    {"CPCP", "contact table", plain, false},
    {"CPCPN", "contact table", with_count, false},
    {"CPCPT+", "contact table", plain, false},
    {"CPCPN+", "contact table", with_count, false},
    {"TCPCP+", "4DN pairs", after_read_name},
    {"*CP**CP+", "scHiCluster contacts", juicer},
    {"PPN", "bin triplets", {.position = {0, 1}, .count = 2}, false, Shape::triplets},
}};

bool is_number(std::string_view field) {
  return parse_value(field) || parse_position(field) || is_missing_value(field);
}

bool is_chromosome(std::string_view field) {
  if (const auto number = parse_grouped_number(field)) {
    return *number < 1000 && field.find_first_not_of("0123456789") == std::string_view::npos;
  }
  return !field.empty() && !is_number(field) && field != "+" && field != "-" && field != ".";
}

bool field_fits(char letter, const Row& row, std::size_t column) {
  const std::string& field = row[column];
  switch (letter) {
    case 'C':
      return is_chromosome(field);
    case 'P':
      return parse_position(field).has_value();
    case 'E':
      return parse_position(field) > parse_position(row[column - 1]);
    case 'S':
      return field == "+" || field == "-" || field == "." || field == "0" || field == "1" || field == "16";
    case 'N':
      return is_number(field);
    case 'T':
      return !is_number(field);
    case 'K':
      return field.size() == 2 && field.find_first_not_of("URDNMWXurdnmwx") == std::string::npos;
    case 'L':
      return std::ranges::count(field, ',') == 2 && field.size() > 4 && field[field.size() - 2] == ',';
    default:
      return true;
  }
}

bool row_fits(std::string_view letters, const Row& row) {
  const bool open = letters.ends_with('+');
  if (open) letters.remove_suffix(1);
  if (open ? row.size() < letters.size() : row.size() != letters.size()) return false;
  for (std::size_t column = 0; column < letters.size(); ++column) {
    if (!field_fits(letters[column], row, column)) return false;
  }
  return true;
}

/// A broken row among them must not hide the format: the parser will name it.
template <typename Fits>
bool mostly(const SampleRows& rows, Fits fits) {
  return fits(rows.front()) && 2 * std::ranges::count_if(rows, fits) >= std::ssize(rows);
}

bool is_matrix_row(const Row& row) {
  return row.size() >= 2 && std::all_of(row.begin() + 1, row.end(), is_number) &&
         (row.front().find(':') != std::string::npos || (row.size() > 3 && is_number(row.front())));
}

/// "Chr_A" and "chrom 1" become "chra" and "chrom1".
std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return plain;
}

class ColumnNames {
 public:
  explicit ColumnNames(const Row& names) {
    std::ranges::transform(names, std::back_inserter(names_), plain_name);
  }

  [[nodiscard]] int find(std::initializer_list<std::string_view> choices) const {
    for (const std::string_view choice : choices) {
      const auto found = std::ranges::find(names_, choice);
      if (found != names_.end()) return static_cast<int>(found - names_.begin());
    }
    return -1;
  }

  /// The two columns named by one stem and 1 and 2, a and b, or 0 and 1.
  [[nodiscard]] std::array<int, 2> find_pair(std::initializer_list<std::string> stems) const {
    for (const std::string& stem : stems) {
      for (const std::string_view endings : {"01", "12", "ab"}) {
        const std::array pair{find({stem + endings[0]}), find({stem + endings[1]})};
        if (pair[0] >= 0 && pair[1] >= 0) return pair;
      }
    }
    return {-1, -1};
  }

  /// A number that describes a read, and so is no count.
  [[nodiscard]] bool is_annotation(int column) const {
    constexpr std::array stems{"mapq", "strand", "str", "frag", "dist", "len", "size", "phase", "readid"};
    return std::ranges::any_of(stems, [&](const char* stem) { return names_[column].starts_with(stem); });
  }

 private:
  Row names_;
};

bool on_a_grid(const SampleRows& rows, const TableColumns& columns) {
  Bp step = 0;
  const auto position = [&](const Row& row, int end) {
    return static_cast<Bp>(parse_position(row[columns.position.at(end)]).value_or(0));
  };
  for (const Row& row : rows) {
    if (!names_two_loci(row, columns)) continue;
    for (const int end : {0, 1}) step = std::gcd(step, position(row, end) - position(rows.front(), 0));
  }
  return step >= 100 || step == 0;
}

}  // namespace

bool names_two_loci(const Row& row, const TableColumns& columns) {
  return std::ssize(row) >
             std::max(std::ranges::max(columns.chromosome), std::ranges::max(columns.position)) &&
         parse_position(row[columns.position[0]]) && parse_position(row[columns.position[1]]);
}

std::optional<TableLayout> layout_from_header(const Row& names, const SampleRows& rows) {
  const ColumnNames header(names);
  TableLayout layout;
  TableColumns& columns = layout.columns;
  columns.chromosome = header.find_pair({"chrom", "chr", "chromosome", "seqnames"});
  columns.position = header.find_pair({"pos", "position", "start", "bin", "coord", "mid", "midpoint"});
  if (columns.chromosome[0] < 0 || columns.position[0] < 0 || !names_two_loci(rows.front(), columns)) {
    return std::nullopt;
  }
  if (columns.position == header.find_pair({"start"})) columns.end = header.find_pair({"end"});
  columns.homologue = header.find_pair({"phase"});
  columns.phase_probabilities = header.find({"phaseprob00", "p00"});
  columns.pair_type = header.find({"pairtype"});
  columns.cell = header.find({"cellname", "cell", "cellid", "barcode"});
  // An enhanced table is read by the counts that it was made from.
  columns.count = header.find({"rawcount", "count", "counts", "contacts", "value"});
  layout.exact_positions = header.find({"readid"}) >= 0;
  layout.format = layout.exact_positions ? "4DN pairs" : "contact table";
  if (header.find({"cellid"}) >= 0) layout.format = "Higashi table";

  // Numbers in the columns that follow are a count, or the counts of several cells.
  const int next = columns.least_fields();
  const Row& row = rows.front();
  if (columns.count >= 0 || layout.exact_positions || next >= std::ssize(row) || row.size() != names.size() ||
      !is_number(row[next]) || header.is_annotation(next)) {
    return layout;
  }
  if (next + 1 < std::ssize(row) && columns.cell < 0 &&
      std::all_of(row.begin() + next, row.end(), is_number) && on_a_grid(rows, columns)) {
    columns.first_cell_count = next;
    layout.format = "table of locus pairs by cells";
  } else {
    columns.count = next;
  }
  return layout;
}

std::optional<TableLayout> layout_from_rows(const SampleRows& rows) {
  TableLayout layout;
  // No contact format has ten or more columns of numbers alone.
  const bool matrix = mostly(rows, is_matrix_row);
  const bool wide = matrix && (rows.front().size() >= 10 || !is_number(rows.front().front()));
  for (const Pattern& pattern : patterns) {
    if (wide || !mostly(rows, [&](const Row& row) { return row_fits(pattern.letters, row); })) continue;
    // Small counts look like chromosome numbers and positions; real positions are large.
    if (matrix && pattern.shape == Shape::loci && std::ranges::all_of(rows, [&](const Row& row) {
          return !names_two_loci(row, pattern.columns) ||
                 parse_position(row[pattern.columns.position[1]]) < 1000;
        })) {
      break;
    }
    layout.shape = pattern.shape;
    layout.format = pattern.format;
    layout.columns = pattern.columns;
    layout.exact_positions = pattern.exact_positions;
    return layout;
  }
  if (!matrix) return std::nullopt;
  layout.shape = Shape::matrix;
  layout.format = "dense matrix";
  return layout;
}

}  // namespace hiclens
