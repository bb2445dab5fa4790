#include "io/text/cell_columns.hpp"

#include <algorithm>
#include <format>

#include "io/text/field_kinds.hpp"
#include "io/text/named_columns.hpp"
#include "io/text/numbers.hpp"
#include "io/text/parsed_table.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

using Meaning = TableColumn::Meaning;

/// Columns are judged after each so many rows.
constexpr std::size_t rows_between_checks = 2000;
/// Even a million barcodes repeat within this many rows.
constexpr std::size_t most_rows_for_repeats = 200'000;
/// Rows for each value, on average. A long read has a few contacts too.
constexpr double rows_in_cell = 2;
constexpr double rows_beyond_one_read = 5;
constexpr double rows_surely_beyond_one_read = 20;
/// This many numbers, each in a run of its own, are no counts.
constexpr std::size_t telling_runs = 10;
constexpr std::size_t shortest_run = 5;
/// Counts of single molecules do not spread evenly over this many values.
constexpr std::size_t telling_spread = 8;

enum class Verdict : std::uint8_t { open, no, maybe, yes };

/// The values of one column so far.
class ColumnValues {
 public:
  void add(std::string_view value) {
    const int number = numbers_(value);
    if (number == std::ssize(rows_by_value_)) rows_by_value_.push_back(0);
    ++rows_by_value_[number];
    ++rows_;
    if (std::exchange(last_, number) != number) ++runs_;
  }

  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// In the order in which they first came.
  [[nodiscard]] const std::vector<std::string>& distinct() const { return numbers_.names(); }
  [[nodiscard]] double rows_per_value() const {
    return static_cast<double>(rows_) / static_cast<double>(distinct().size());
  }
  [[nodiscard]] bool all(const auto& fits) const { return std::ranges::all_of(distinct(), fits); }
  [[nodiscard]] bool most(const auto& fits) const {
    return 2 * std::ranges::count_if(distinct(), fits) > std::ssize(distinct());
  }

  [[nodiscard]] bool has_one_run_each() const { return runs_ == distinct().size(); }
  /// As counts are in a table that is sorted by them: they fall, or they rise and quickly get rarer.
  [[nodiscard]] bool is_sorted_like_counts() const {
    const bool rises = std::ranges::is_sorted(distinct(), {}, parse_number);
    return std::ranges::is_sorted(distinct(), std::greater(), parse_number) ||
           (rises && std::ranges::is_sorted(rows_by_value_, std::greater()) && 3 * most_rows() > rows_);
  }
  [[nodiscard]] std::size_t fewest_rows() const { return std::ranges::min(rows_by_value_); }
  [[nodiscard]] std::size_t most_rows() const { return std::ranges::max(rows_by_value_); }

 private:
  NameNumbers numbers_;
  std::vector<std::size_t> rows_by_value_;
  std::size_t rows_ = 0;
  std::size_t runs_ = 0;
  int last_ = -1;
};

/// Strands, phases, kinds of contact, HiC-Pro's allele tags, and stand-ins for no value.
bool describes_contact(std::string_view value) {
  const std::string lower = lower_case(value);
  const bool is_allele_tag = value.size() == 3 && value[1] == '-';
  return value.empty() || value == "*" || value == "!" || is_strand(value) || is_pair_type(value) ||
         is_allele_tag || is_missing_value(value) || lower.starts_with("cis") || lower.starts_with("trans");
}

bool is_whole_number(std::string_view value) {
  return !value.empty() && value.find_first_not_of("0123456789") == std::string_view::npos;
}

bool has_digit(std::string_view value) { return value.find_first_of("0123456789") != std::string_view::npos; }

/// One column that may tell cells apart.
struct Suspect {
  int column = 0;
  Meaning meaning = Meaning::unknown;
  /// Empty without a header.
  std::string heading;
  bool is_taken_for_count = false;
  bool rows_are_binned = false;
  /// Only the barcode within each value is looked at.
  bool is_within_name = false;
  ColumnValues values;
  Verdict verdict = Verdict::open;

  [[nodiscard]] Verdict judge_numbers(bool is_all) const {
    const std::size_t distinct = values.distinct().size();
    if (values.has_one_run_each() && values.rows_per_value() >= shortest_run) {
      if (distinct >= telling_runs) return values.is_sorted_like_counts() ? Verdict::no : Verdict::yes;
      if (!is_all) return Verdict::open;
      return values.fewest_rows() >= shortest_run ? Verdict::maybe : Verdict::no;
    }
    if (values.rows_per_value() < rows_in_cell) return Verdict::no;
    if (heading.starts_with("cell") || heading.ends_with("id") || heading.ends_with("index") ||
        heading == "sample")
      return Verdict::maybe;
    if (meaning == Meaning::read_name)
      return values.rows_per_value() >= rows_beyond_one_read && !values.all(is_strand) ? Verdict::maybe
                                                                                       : Verdict::no;
    const bool is_even = distinct >= telling_spread && 5 * values.most_rows() < values.rows();
    // A list of molecules has no rows for those that were never seen.
    const bool has_zeros = std::ranges::count(values.distinct(), "0") > 0 && !values.all(is_strand);
    return is_taken_for_count && !rows_are_binned && (is_even || has_zeros) ? Verdict::maybe : Verdict::no;
  }

  [[nodiscard]] Verdict judge_words(bool is_all) const {
    const Verdict without_repeats =
        is_all || values.rows() >= most_rows_for_repeats ? Verdict::no : Verdict::open;
    constexpr double least_repeats = 1.05;
    if (values.most(is_barcode)) {
      if (values.rows_per_value() < least_repeats) return without_repeats;
      return is_within_name ? Verdict::maybe : Verdict::yes;
    }
    // Under a heading that says nothing of cells, it may be a lane or a replicate.
    const Verdict with_repeats = heading.empty() && values.all(has_digit) ? Verdict::yes : Verdict::maybe;
    if (meaning == Meaning::unknown && values.rows_per_value() >= rows_beyond_one_read) return with_repeats;
    if (meaning == Meaning::unknown)
      return values.rows_per_value() >= rows_in_cell ? Verdict::maybe : without_repeats;
    if (values.rows_per_value() >= rows_surely_beyond_one_read) return with_repeats;
    if (values.rows_per_value() >= rows_beyond_one_read) return Verdict::maybe;
    return values.rows_per_value() >= least_repeats ? without_repeats : Verdict::no;
  }

  [[nodiscard]] Verdict judge(bool is_all) const {
    const bool are_numbers = values.all(is_whole_number);
    if (!are_numbers && (values.all(describes_contact) || values.most(is_number))) return Verdict::no;
    if (values.distinct().size() < 2) return is_all ? Verdict::no : Verdict::open;
    return are_numbers ? judge_numbers(is_all) : judge_words(is_all);
  }
};

bool are_binned(const TableLayout& layout) {
  const int column = layout.column_of(Role::position1);
  constexpr double least_position = 30'000;
  return column < 0 || std::ranges::all_of(
                           layout.rows,
                           [&](const Row& row) {
                             if (!layout.has_both_ends(row)) return true;
                             const double position = parse_position(row[column]).value_or(0);
                             return position < least_position || static_cast<Bp>(position) % 50 <= 1;
                           });
}

std::vector<Suspect> suspects_of(const TableLayout& layout) {
  std::vector<Suspect> suspects;
  const Row& top = layout.rows.front();
  for (int at = 0; at < std::ssize(layout.columns); ++at) {
    const TableColumn& column = layout.columns[at];
    if (column.meaning == Meaning::known) continue;
    const Suspect suspect{.column = at,
                          .meaning = column.meaning,
                          .heading = layout.header.empty() ? "" : plain_name(column.name),
                          .is_taken_for_count = column.role == Role::count,
                          .rows_are_binned = are_binned(layout)};
    suspects.push_back(suspect);
    if (at < std::ssize(top) && !is_barcode(top[at]) && !barcode_in(top[at]).empty())
      suspects.emplace_back(suspect).is_within_name = true;
  }
  return suspects;
}

void read_until_judged(const std::filesystem::path& file, const TableLayout& layout,
                       std::vector<Suspect>& suspects, const Job& job) {
  std::vector<Suspect*> open;
  open.reserve(suspects.size());
  for (Suspect& suspect : suspects) open.push_back(&suspect);
  const auto judge = [&](bool is_all) {
    for (Suspect* suspect : open) suspect->verdict = suspect->judge(is_all);
    std::erase_if(open, [](const Suspect* suspect) { return suspect->verdict != Verdict::open; });
  };
  Fields fields;
  TextStream stream(file);
  std::size_t unjudged_rows = 0;
  while (!open.empty()) {
    const TextBlock block = stream.next(1 << 16);
    for (Lines lines(block.text); lines.next();) {
      const std::string_view line = lines.line();
      if (!layout.is_row(line, block.lines_before + lines.number())) continue;
      fields.split(line, layout.separator);
      for (Suspect* suspect : open) {
        const std::string_view field = fields[suspect->column];
        suspect->values.add(suspect->is_within_name ? barcode_in(field) : field);
      }
      ++unjudged_rows;
    }
    job.progress(stream.progress());
    // Judging takes time for each distinct value, so it is done ever more rarely.
    const std::size_t pause = std::max(rows_between_checks, open.front()->values.distinct().size());
    if (!block.text.empty() && unjudged_rows < pause) continue;
    unjudged_rows = 0;
    judge(block.text.empty());
  }
}

}  // namespace

void find_cell_columns(const std::filesystem::path& file, TableLayout& layout, const Job& job) {
  std::vector<Suspect> suspects = suspects_of(layout);
  read_until_judged(file, layout, suspects, job);
  for (const Suspect& suspect : suspects) {
    if (suspect.verdict != Verdict::yes) continue;
    layout.columns[suspect.column].role = Role::cell;
    layout.columns[suspect.column].meaning = Meaning::known;
    if (layout.header.empty()) layout.columns[suspect.column].name.clear();
  }
  const auto doubtful = std::ranges::find(suspects, Verdict::maybe, &Suspect::verdict);
  if (layout.may_hold_many_cells() || doubtful == suspects.end()) return;
  std::vector<std::string> examples;
  std::ranges::transform(doubtful->values.distinct(), std::back_inserter(examples), excerpt);
  throw Question(
      Question::Topic::cells,
      about_file(file,
                 std::format("{} has {} that repeat ({}), so it may tell cells apart",
                             layout.describe_column(doubtful->column),
                             doubtful->is_within_name ? "barcodes" : "values", listed(examples, 3)),
                 "Say which column is the cell, or that the file is one cell"));
}

}  // namespace hiclens
