#include "io/text/known_layouts.hpp"

#include <algorithm>

#include "io/text/field_kinds.hpp"
#include "io/text/numbers.hpp"

namespace hiclens {
namespace {

using Meaning = TableColumn::Meaning;
using Places = TableLayout::Places;

/// One column of a known layout.
struct Field {
  Role role;
  bool (*fits)(std::string_view);
  /// Of an unused one, for the report.
  std::string_view name;
  Meaning meaning = Meaning::known;
};

bool anything(std::string_view /*field*/) { return true; }
bool is_no_barcode(std::string_view field) { return !is_barcode(field); }
bool is_named_chromosome(std::string_view field) { return is_text(field) && is_chromosome(field); }
bool has_chr(std::string_view field) { return lower_case(field).find("chr") != std::string::npos; }
bool is_cell_name(std::string_view field) { return is_text(field) && field.size() > 1 && !has_chr(field); }
/// SPRITE names a cluster by its tags, with points between them.
bool is_no_cluster(std::string_view field) { return std::ranges::count(field, '.') < 2 && !is_locus(field); }
bool is_leg(std::string_view field) { return !parse_locus(field).value_or(LocusField()).phase.empty(); }

constexpr Field chrom1{Role::chromosome1, is_chromosome};
constexpr Field chrom2{Role::chromosome2, is_chromosome};
constexpr Field pos1{Role::position1, is_position};
constexpr Field pos2{Role::position2, is_position};
constexpr Field end1{Role::end1, is_position};
constexpr Field end2{Role::end2, is_position};
constexpr Field strand{Role::strand, is_strand};
constexpr Field quality{Role::quality, is_position};
constexpr Field score{Role::count, is_number};
/// Some studies put a cell's number there.
constexpr Field likely_count{Role::count, is_number, "", Meaning::unknown};
constexpr Field barcode{Role::cell, is_barcode};
constexpr Field read_name{Role::unused, anything, "read name", Meaning::read_name};
constexpr Field fragment{Role::unused, is_number, "fragment"};
constexpr Field fragment_name{Role::unused, is_no_barcode, "fragment"};
constexpr Field distance{Role::unused, is_number, "distance"};
constexpr Field cigar{Role::unused, is_text, "CIGAR"};
constexpr Field sequence{Role::unused, is_text, "sequence"};
constexpr Field read_end{Role::unused, is_position, "read end"};
constexpr Field filler{Role::unused, is_no_barcode};

struct KnownLayout {
  std::string_view format;
  std::vector<Field> fields;
  /// They count for as long as they fit.
  std::vector<Field> optional;
  /// No other columns may follow.
  bool is_closed = false;
  Places places = Places::reads;
};

/// The first that fits wins, so the more particular come first.
const std::vector<KnownLayout>& known_layouts() {
  static const std::vector<KnownLayout> layouts{
      {.format = "dip-c contacts", .fields = {{Role::locus1, is_leg}, {Role::locus2, is_leg}}},
      {.format = "pairs of loci",
       .fields = {{Role::locus1, is_locus}, {Role::locus2, is_locus}},
       .optional = {likely_count},
       .places = Places::reads_or_bins},
      {.format = "pairs of loci",
       .fields = {{Role::unused, is_no_cluster, "read name", Meaning::read_name},
                  {Role::locus1, is_locus},
                  {Role::locus2, is_locus}},
       .is_closed = true,
       .places = Places::reads_or_bins},
      {.format = "NCC contacts",
       .fields = {chrom1,
                  pos1,
                  read_end,
                  fragment,
                  fragment,
                  strand,
                  chrom2,
                  pos2,
                  read_end,
                  fragment,
                  fragment,
                  strand,
                  {Role::ambiguity, is_number},
                  {Role::unused, is_number, "pair"},
                  {Role::unused, is_number, "swap"}},
       .is_closed = true},
      {.format = "Juicer short text",
       .fields = {strand, chrom1, pos1, fragment, strand, chrom2, pos2, fragment},
       .is_closed = true},
      {.format = "Juicer short text",
       .fields = {strand, chrom1, pos1, fragment, strand, chrom2, pos2, fragment, score},
       .is_closed = true,
       .places = Places::reads_or_bins},
      {.format = "Juicer long text",
       .fields = {strand, chrom1, pos1, fragment, strand, chrom2, pos2, fragment, quality, cigar},
       .optional = {sequence, quality, cigar, sequence, read_name, read_name}},
      {.format = "Juicer short text",
       .fields = {strand,
                  chrom1,
                  pos1,
                  fragment,
                  strand,
                  chrom2,
                  pos2,
                  fragment,
                  {Role::unused, is_text, "", Meaning::unknown}}},
      {.format = "Juicer medium text",
       .fields = {read_name, strand, chrom1, pos1, fragment, strand, chrom2, pos2, fragment, quality,
                  quality}},
      {.format = "HiC-Pro valid pairs",
       .fields = {read_name, chrom1, pos1, strand, chrom2, pos2, strand},
       .optional = {distance, fragment_name, fragment_name, quality, quality}},
      {.format = "4DN pairs",
       .fields = {read_name, chrom1, pos1, chrom2, pos2, strand, strand},
       .optional = {{Role::pair_type, is_pair_type}}},
      {.format = "contact table", .fields = {chrom1, pos1, strand, chrom2, pos2, strand}},
      {.format = "sci-Hi-C valid pairs",
       .fields = {chrom1, pos1, end1, chrom2, pos2, end2, read_name, quality, quality, strand, strand},
       .optional = {barcode, barcode, fragment_name, distance, fragment_name, distance}},
      {.format = "BEDPE",
       .fields = {chrom1,
                  pos1,
                  end1,
                  chrom2,
                  pos2,
                  end2,
                  read_name,
                  {Role::unused, anything, "score"},
                  strand,
                  strand},
       .places = Places::reads_or_bins},
      {.format = "bedGraph 2D",
       .fields = {chrom1, pos1, end1, chrom2, pos2, end2, score},
       .places = Places::reads_or_bins},
      {.format = "BEDPE",
       .fields = {chrom1, pos1, end1, chrom2, pos2, end2},
       .optional = {read_name},
       .places = Places::reads_or_bins},
      {.format = "Higashi table",
       .fields =
           {{Role::cell_name, is_cell_name}, {Role::cell, is_position}, chrom1, pos1, chrom2, pos2, score},
       .is_closed = true,
       .places = Places::reads_or_bins},
      {.format = "contact table",
       .fields = {chrom1, pos1, chrom2, pos2},
       .optional = {likely_count},
       .places = Places::reads_or_bins},
      {.format = "contact table",
       .fields = {{Role::unused, is_position, "", Meaning::read_name}, chrom1, pos1, chrom2, pos2},
       .optional = {likely_count},
       .places = Places::reads_or_bins},
      {.format = "contact table", .fields = {read_name, chrom1, pos1, chrom2, pos2}},
      {.format = "BandNorm table",
       .fields = {chrom1, pos1, pos2, score, distance, {Role::cell, is_cell_name}},
       .is_closed = true,
       .places = Places::reads_or_bins},

      {.format = "scHiCluster contacts", .fields = {read_name, chrom1, pos1, filler, filler, chrom2, pos2}},
      {.format = "sci-Hi-C matrix",
       .fields = {pos1,
                  pos2,
                  score,
                  {Role::unused, is_number, "normalised count"},
                  {Role::chromosome1, is_named_chromosome},
                  {Role::chromosome2, is_named_chromosome}},
       .is_closed = true,
       .places = Places::bins_across_genome},
      {.format = "bin triplets",
       .fields = {pos1, pos2, score},
       .is_closed = true,
       .places = Places::reads_or_bins},
  };
  return layouts;
}

bool field_fits(const Field& field, const Row& row, std::size_t column) {
  if (column >= row.size() || !field.fits(row[column])) return false;
  const bool is_end = field.role == Role::end1 || field.role == Role::end2;
  if (!is_end) return true;
  const auto start = parse_position(row[column - 1]);
  return parse_position(row[column]) > start ||
         (parse_position(row[column]) == start && has_chr(row.front()));
}

bool row_fits(const KnownLayout& known, const Row& row) {
  if (known.is_closed && row.size() != known.fields.size()) return false;
  for (std::size_t column = 0; column < known.fields.size(); ++column) {
    if (!field_fits(known.fields[column], row, column)) return false;
  }
  // In "chr1 0 500 1", 500 is the end of an interval.
  const auto field_of = [&](Role role) -> std::string_view {
    const auto found = std::ranges::find(known.fields, role, &Field::role);
    return found == known.fields.end() ? std::string_view() : row[found - known.fields.begin()];
  };
  return !has_chr(field_of(Role::chromosome1)) || !is_number(field_of(Role::chromosome2));
}

/// A broken row among them must not hide the format: the parser will name it.
bool most_of(const SampleRows& rows, const auto& fits) {
  return 2 * std::ranges::count_if(rows, fits) >= std::ssize(rows);
}

TableLayout layout_of(const KnownLayout& known, const SampleRows& rows) {
  std::vector<Field> fields = known.fields;
  for (const Field& field : known.optional) {
    if (!most_of(rows, [&](const Row& row) { return field_fits(field, row, fields.size()); })) break;
    fields.push_back(field);
  }
  TableLayout layout{.format = std::string(known.format), .places = known.places};
  for (const Field& field : fields)
    layout.columns.push_back({field.role, field.meaning, std::string(field.name)});
  return layout;
}

/// Whether the first two rows start with neighbouring bins, as chromosome, start and end from column `first`
/// on.
bool starts_with_intervals(const SampleRows& rows, std::size_t first) {
  // Fewer values make a track of several columns.
  constexpr std::size_t fewest_values = 8;
  constexpr double least_bin_size = 100;
  if (rows.size() < 2 || std::min(rows[0].size(), rows[1].size()) < first + 3 + fewest_values) return false;
  const auto start = parse_position(rows[0][first + 1]);
  const auto end = parse_position(rows[0][first + 2]);
  const auto next = parse_position(rows[1][first + 1]);
  return rows[0][first] == rows[1][first] && start && end && next && *end - *start >= least_bin_size &&
         (*next == *end || *next == *end + 1) && parse_position(rows[1][first + 2]) > next;
}

/// How many columns of labels stand before a matrix's values. Nothing if the rows are no matrix's.
std::optional<int> matrix_labels(const SampleRows& rows) {
  const Row& top = rows.front();
  int labels = 0;
  if (starts_with_intervals(rows, 0)) {
    labels = 3;  // TopDom
  } else if (starts_with_intervals(rows, 1)) {
    labels = 4;
  } else if (top.size() > 3 && is_locus(top[1]) && (top[0] == top[1] || !is_locus(top[0]))) {
    labels = 2;  // HOMER
  } else if (is_locus(top[0])) {
    labels = 1;
  }
  const auto fits = [&](const Row& row) {
    return std::ssize(row) > (labels > 0 ? labels : 3) &&
           std::all_of(row.begin() + labels, row.end(), is_number);
  };
  return fits(top) && most_of(rows, fits) ? std::optional(labels) : std::nullopt;
}

/// Small counts look like chromosome numbers and positions. Real positions are large, and a table of bin
/// numbers is longer than it is wide and mostly cis.
bool outweighs_matrix(const TableLayout& table, const SampleRows& rows, bool is_one_chromosome) {
  constexpr std::size_t widest_table = 12;
  constexpr double least_position = 1000;
  const Row& top = rows.front();
  if (!table.has(Role::chromosome2) || top.size() > widest_table) return false;
  const auto field = [&](const Row& row, Role role) {
    return table.has_both_ends(row) && table.column_of(role) < std::ssize(row) ? row[table.column_of(role)]
                                                                               : "0";
  };
  const auto is_far = [&](const Row& row) {
    return parse_position(field(row, Role::position2)) >= least_position;
  };
  const auto is_cis = [&](const Row& row) {
    return field(row, Role::chromosome1) != "0" &&
           field(row, Role::chromosome1) == field(row, Role::chromosome2);
  };
  const bool is_all_explained = top.size() <= table.columns.size() + 1;
  return is_all_explained && (std::ranges::any_of(rows, is_far) ||
                              (!is_one_chromosome && rows.size() > top.size() && most_of(rows, is_cis)));
}

}  // namespace

std::optional<TableLayout> layout_from_rows(const SampleRows& rows, bool is_one_chromosome) {
  const std::optional<int> labels = matrix_labels(rows);
  for (const KnownLayout& known : known_layouts()) {
    const auto fits = [&](const Row& row) { return row_fits(known, row); };
    if (labels > 0 || !fits(rows.front()) || !most_of(rows, fits)) continue;
    TableLayout layout = layout_of(known, rows);
    if (!labels || outweighs_matrix(layout, rows, is_one_chromosome)) return layout;
  }
  // One column of numbers is a map's pairs only if the user says so by naming its chromosome.
  const auto is_lone_number = [](const Row& row) { return row.size() == 1 && parse_number(row.front()); };
  const bool is_one_column =
      is_one_chromosome && rows.size() > 2 && std::ranges::all_of(rows, is_lone_number);
  if (!labels && !is_one_column) return std::nullopt;
  return TableLayout{.format = "dense matrix", .matrix_labels = labels.value_or(0)};
}

}  // namespace hiclens
