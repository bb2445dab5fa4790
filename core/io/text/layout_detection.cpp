#include "io/text/layout_detection.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <regex>
#include <span>

#include "io/cell_files.hpp"
#include "io/text/cell_columns.hpp"
#include "io/text/field_kinds.hpp"
#include "io/text/known_layouts.hpp"
#include "io/text/named_columns.hpp"
#include "io/text/numbers.hpp"
#include "io/text/table_head.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;
using Meaning = TableColumn::Meaning;

constexpr std::size_t sample_rows = 20;
constexpr std::size_t most_title_lines = 10;

Row split(std::string_view line, char separator) {
  Fields fields;
  fields.split(line, separator);
  return fields.size() > 0 ? fields.strings() : Row{""};
}

/// As R and pandas name columns that have no name: V1, V2, V3… or 0, 1, 2… A matrix's may be its bins'
/// starts.
bool only_numbers_columns(const Row& header) {
  static const std::regex numbered("(?:v|x|col|column)?([0-9]*)");
  std::vector<double> numbers;
  for (const std::string& heading : header) {
    const std::string name = plain_name(excerpt(heading));
    std::smatch parts;
    if (!std::regex_match(name, parts, numbered)) return false;
    if (const auto number = parse_number(parts.str(1))) numbers.push_back(*number);
  }
  return numbers.size() >= 3 && even_step(numbers).has_value();
}

/// The roles that the user gave, by the `columns` of the loci or for each column.
std::vector<Role> given_roles(const ImportOptions& options) {
  constexpr std::array order{Role::chromosome1, Role::position1, Role::chromosome2, Role::position2,
                             Role::count};
  constexpr int most_columns = 10'000;
  const std::vector<int>& numbers = options.columns;
  if (numbers.empty()) return options.roles;
  if (numbers.size() < 4 || numbers.size() > 5 || std::ranges::min(numbers) < 1 ||
      std::ranges::max(numbers) > most_columns) {
    throw UserError(
        "Give four or five column numbers, counted from 1: chromosome, position, chromosome, "
        "position and, if there is one, count.");
  }
  std::vector<Role> roles(std::ranges::max(numbers));
  // Backwards, so that one column may serve as the chromosome of both ends.
  for (std::size_t at = numbers.size(); at-- > 0;) roles[numbers[at] - 1] = order.at(at);
  return roles;
}

/// The lines of a file's head as a table whose rows start at one of them.
class Attempt {
 public:
  Attempt(const TableHead& head, std::size_t first)
      : head_(head), first_(first), separator_(likely_separator(head.lines[first].text)) {
    for (std::size_t at = first; at < std::min(first + sample_rows, head.lines.size()); ++at)
      rows_.push_back(split(head.lines[at].text, separator_));
  }

  [[nodiscard]] std::optional<TableLayout> recognised(bool is_one_chromosome) const {
    // Three numbers in a row may well be a pixel.
    if (rows_.front().size() > 3 && only_numbers_columns(rows_.front()) && first_ == 0) return std::nullopt;
    for (const std::string& line : lines_above()) {
      if (auto layout = layout_from_header(header_in(line), rows_)) return completed(std::move(*layout));
    }
    auto layout = layout_from_rows(rows_, is_one_chromosome);
    return layout ? std::optional(completed(std::move(*layout))) : std::nullopt;
  }

  /// With the lines and the header, and each column without a role unused.
  [[nodiscard]] TableLayout completed(TableLayout layout) const {
    layout.separator = separator_;
    layout.first_row_line = head_.lines[first_].number;
    layout.rows = rows_;
    for (const std::string& line : lines_above()) {
      const Row header = header_in(line);
      if (layout.header.empty() ? !could_be_header(header, layout) : header != layout.header) continue;
      layout.header_line = line;
      if (layout.matrix_labels || !only_numbers_columns(header)) layout.header = header;
      break;
    }
    for (const NumberedLine& line : std::span(head_.lines).first(first_)) {
      if (line.text != layout.header_line) layout.titles.push_back(line.text);
    }
    if (!layout.matrix_labels)
      layout.columns.resize(std::max({layout.columns.size(), layout.header.size(), rows_.front().size()}));
    return layout;
  }

 private:
  /// The nearest first. A line of units may stand between the header and the rows.
  [[nodiscard]] std::vector<std::string> lines_above() const {
    std::vector<std::string> lines;
    for (std::size_t at = first_; at-- > 0;) lines.push_back(head_.lines[at].text);
    lines.push_back(head_.last_comment);
    return lines;
  }

  [[nodiscard]] Row header_in(const std::string& line) const {
    if (!head_.column_names.empty()) return head_.column_names;
    Row header = split(line, separator_);
    // R leaves the column of row names out of its header.
    const bool count_rows = rows_[0].front() == "1" && (rows_.size() == 1 || rows_[1].front() == "2");
    const bool has_row_names = count_rows || head_.lines[first_].text.starts_with('"');
    if (header.size() + 1 == rows_.front().size() && first_ > 0 && has_row_names)
      header.emplace(header.begin());
    return header;
  }

  [[nodiscard]] bool could_be_header(const Row& header, const TableLayout& layout) const {
    if (layout.matrix_labels) return first_ > 0;
    return header.size() == rows_.front().size() &&
           (std::ranges::none_of(header, is_number) || only_numbers_columns(header));
  }

  const TableHead& head_;
  std::size_t first_;
  char separator_;
  SampleRows rows_;
};

/// Replaces the roles of `layout`. `are_complete`: the other columns are meant to be unused.
void set_roles(TableLayout& layout, const std::vector<Role>& roles, bool are_complete) {
  const bool was_matrix = std::exchange(layout.matrix_labels, std::nullopt).has_value();
  if (layout.format.empty() || was_matrix) layout.format = "contact table";
  layout.columns.resize(
      std::max({layout.columns.size(), roles.size(), layout.header.size(), layout.rows.front().size()}));
  for (std::size_t at = 0; at < layout.columns.size(); ++at) {
    TableColumn& column = layout.columns[at];
    const Role role = at < roles.size() ? roles[at] : Role::unused;
    if (role == Role::unused && !are_complete && tells_cell(column.role)) continue;
    column.role = role;
    if (role != Role::unused || are_complete) column.meaning = Meaning::known;
  }
}

void set_cell_columns(const fs::path& file, TableLayout& layout, const std::vector<std::string>& names) {
  for (TableColumn& column : layout.columns) {
    if (tells_cell(column.role)) column.role = Role::unused;
    column.meaning = Meaning::known;
  }
  for (const std::string& name : names) {
    if (lower_case(name) == no_cell_column) continue;
    auto at = std::ranges::find(layout.header, plain_name(name), plain_name) - layout.header.begin();
    if (const auto number = parse_number(name); at == std::ssize(layout.header)) {
      if (!number || *number < 1 || *number > static_cast<double>(layout.columns.size())) {
        refuse_file(file, std::format("it has no column “{}”", name),
                    layout.header.empty() ? std::format("Give a number from 1 to {}", layout.columns.size())
                                          : "Choose one of " + listed(layout.header));
      }
      at = std::llround(*number) - 1;
    }
    if (tells_place(layout.columns[at].role))
      refuse_file(file, layout.describe_column(static_cast<int>(at)) + " is part of a locus",
                  "Name another column for the cells");
    const Row& top = layout.rows.front();
    const bool is_read_name = layout.columns[at].role == Role::unused && at < std::ssize(top) &&
                              !is_barcode(top[at]) && !barcode_in(top[at]).empty() &&
                              std::ranges::count(top[at], ':') > 0;
    layout.columns[at].role = is_read_name ? Role::barcode_in_name : Role::cell;
  }
}

TableLayout find_rows(const TableHead& head, const ImportOptions& options) {
  const std::vector<Role> given = given_roles(options);
  const std::size_t starts = std::min(head.lines.size(), most_title_lines);
  for (std::size_t first = 0; first < starts; ++first) {
    const Attempt attempt(head, first);
    auto layout = attempt.recognised(!options.chromosome.empty());
    if (!layout && given.empty()) continue;
    if (!layout) layout = attempt.completed({});
    if (!layout->matrix_labels) apply_header(*layout);
    if (head.is_pairs) layout->places = TableLayout::Places::reads;
    if (!layout->matrix_labels && !layout->header.empty()) find_unnamed_counts(*layout);
    if (given.empty()) return *layout;
    set_roles(*layout, given, options.columns.empty());
    if (layout->has_both_ends(layout->rows.front())) return *layout;
  }
  // The second line is a row whether the first is a header or not.
  TableLayout unknown = Attempt(head, std::min<std::size_t>(1, starts - 1)).completed({});
  if (!given.empty()) set_roles(unknown, given, true);
  unknown.format.clear();
  return unknown;
}

[[noreturn]] void refuse_unknown(const fs::path& file, const TableLayout& layout,
                                 const ImportOptions& options) {
  const Row& row = layout.rows.front();
  const auto is_cluster = [](const Row& each) {
    return each.size() > 1 && std::ranges::count(each.front(), '.') > 1 &&
           std::all_of(each.begin() + 1, each.end(), is_locus);
  };
  if (std::ranges::all_of(layout.rows, is_cluster)) {
    refuse_file(file, "it holds SPRITE clusters, which HiCLens does not read",
                "Turn each cell's clusters into a list of pairs first");
  }
  std::string line;
  for (const std::string& field : row) line += field + " ";
  const std::string cause =
      std::format("no contacts were found in it (line {} is “{}”)", layout.first_row_line, excerpt(line));
  const std::string message = about_file(
      file, cause, "A contact table needs a chromosome and a position for each of a contact's two ends");
  if (!options.roles.empty()) throw Question(Question::Topic::columns, message);
  throw NotContacts(message);
}

/// A line above the table that has the shape of its rows is a broken row, not a title.
void require_no_broken_row(const fs::path& file, const TableLayout& layout) {
  constexpr double least_position = 1000;
  if (!layout.has(Role::chromosome1)) return;
  for (const NumberedLine& line :
       layout.titles.empty() ? std::vector<NumberedLine>() : read_table_head(file, most_title_lines).lines) {
    const Row row = split(line.text, layout.separator);
    const auto holds_position = [&](Role role) {
      const int column = layout.column_of(role);
      return column >= 0 && column < std::ssize(row) && parse_position(row[column]) >= least_position;
    };
    if (line.number < layout.first_row_line &&
        std::abs(std::ssize(row) - std::ssize(layout.rows.front())) <= 1 &&
        (holds_position(Role::position1) || holds_position(Role::position2))) {
      refuse_line(file, line.number, line.text, "is not a whole contact like the rows below it");
    }
  }
}

/// A BEDPE's score is a read's quality, but may be a count where the intervals are bins.
bool may_score_bins(const TableLayout& layout) {
  constexpr std::size_t score_column = 7;
  constexpr double least_bin_size = 1000;
  if (layout.column_of(Role::end2) != 5 || layout.has(Role::count) || layout.has(Role::quality)) return false;
  const auto is_scored_bin = [](const Row& row) {
    if (row.size() <= score_column || !parse_value(row[score_column])) return false;
    const double start = parse_position(row[1]).value_or(0);
    const double width = parse_position(row[2]).value_or(0) - start;
    return width >= least_bin_size && std::fmod(start, width) == 0;
  };
  return std::ranges::all_of(layout.rows, is_scored_bin) &&
         std::ranges::any_of(layout.rows, [](const Row& row) { return parse_value(row[score_column]) != 1; });
}

/// Two unnamed columns of numbers after the loci could be strands, qualities or cells.
void require_plain_count(const fs::path& file, const TableLayout& layout) {
  const auto ask = [&](std::string_view cause) {
    throw Question(Question::Topic::columns,
                   about_file(file, cause, "Say which columns to read, or add a header"));
  };
  const Row& row = layout.rows.front();
  const int count = layout.column_of(Role::count);
  const bool is_guess = count >= 0 && layout.column_of(Role::position2) == count - 1 &&
                        !layout.has(Role::end2) && layout.has(Role::chromosome2) &&
                        layout.column_of(Role::chromosome2) < count;
  if (is_guess && count + 1 < std::ssize(row) && layout.columns[count + 1].role == Role::unused &&
      parse_value(row[count + 1]))
    ask("several columns of numbers follow the two loci, and no header says which is the count");
  const int after_loci = layout.column_of(Role::position2) + 1;
  const auto holds_number = [&](const Row& each) {
    return after_loci < std::ssize(each) && parse_value(each[after_loci]) && !is_strand(each[after_loci]);
  };
  if (count < 0 && after_loci > 0 && std::ranges::any_of(layout.rows, holds_number) &&
      after_loci < std::ssize(layout.columns) && layout.columns[after_loci].meaning == Meaning::unknown) {
    ask(std::format("no header says whether the numbers in column {} are counts", after_loci + 1));
  }
  if (may_score_bins(layout))
    ask("its intervals are bins, and no header says whether the score in column 8 is a count");
}

/// A chromosome's file that has only its header.
bool is_empty_chromosome(const fs::path& file, const TableHead& head) {
  if (head.lines.size() != 1 || split_cell_path(file).chromosomes.empty()) return false;
  const Row row = split(head.lines[0].text, likely_separator(head.lines[0].text));
  return std::ranges::none_of(row, is_number) && std::ranges::none_of(row, is_locus);
}

}  // namespace

TableLayout guess_layout(const fs::path& file, const ImportOptions& options) {
  TableHead head = read_table_head(file, sample_rows + most_title_lines);
  if (head.lines.empty() || is_empty_chromosome(file, head)) {
    throw EmptyFile(about_file(file, "the file holds no contacts",
                               "Check the step that wrote it, or leave this cell out"));
  }
  if (head.lines.front().text.starts_with("%%MatrixMarket"))
    refuse_file(file, "it is a MatrixMarket file, which HiCLens does not read",
                "Keep only its rows of bin, bin and count, and say that bins count from 1");
  TableLayout layout = find_rows(head, options);
  if (head.is_pairs && !layout.format.empty())
    layout.format = layout.has(Role::phase1) ? "phased pairs" : "4DN pairs";
  if (!options.cell_columns.empty() && !layout.matrix_labels)
    set_cell_columns(file, layout, options.cell_columns);
  layout.declared_chromosomes = std::move(head.chromosomes);
  layout.declared_assembly = std::move(head.assembly);
  layout.provenance = std::move(head.provenance);
  return layout;
}

TableLayout detect_layout(const fs::path& file, const ImportOptions& options, const Job& job) {
  TableLayout layout = guess_layout(file, options);
  if (layout.format.empty()) refuse_unknown(file, layout, options);
  require_no_broken_row(file, layout);
  if (!layout.may_hold_many_cells()) find_cell_columns(file, layout, job);
  if (!options.columns.empty() || !options.roles.empty() || layout.matrix_labels) return layout;
  // What stood for a read's name is a cell, so the rows need not be reads.
  if (tells_cell(layout.columns.front().role) && !layout.has(Role::strand))
    layout.places = TableLayout::Places::reads_or_bins;
  if (layout.may_hold_many_cells() && layout.header.empty()) {
    for (TableColumn& column : layout.columns) {
      if (column.role == Role::unused && column.name.empty()) column.meaning = Meaning::unknown;
    }
    find_unnamed_counts(layout);
  }
  if (!options.ignore_counts && layout.header.empty()) require_plain_count(file, layout);
  return layout;
}

}  // namespace hiclens
