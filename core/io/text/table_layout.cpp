#include "io/text/table_layout.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <span>

#include "io/text/known_layouts.hpp"
#include "io/text/numbers.hpp"
#include "io/text/text_stream.hpp"

namespace hiclens {
namespace {

constexpr std::size_t sample_rows = 20;
constexpr std::size_t most_title_lines = 10;
constexpr std::size_t most_sample_bytes = 1 << 20;

struct NumberedLine {
  std::size_t number;
  std::string text;
};

/// The top of a file: what its comments declare, and its first other lines.
struct Head {
  std::vector<Chromosome> chromosomes;
  std::string assembly;
  std::string columns_comment;
  std::string last_comment;
  bool is_pairs = false;
  std::vector<NumberedLine> lines;
};

std::vector<std::string> split(std::string_view line, char separator) {
  Fields fields;
  fields.split(line, separator);
  return fields.strings();
}

void read_comment(const std::filesystem::path& file, const NumberedLine& line, Head& head) {
  // A spreadsheet pads a comment with separators to the table's width.
  std::string text = line.text;
  std::ranges::replace_if(text, [](char c) { return c == ',' || c == ';' || c == '"' || c == '|'; }, ' ');
  const std::size_t colon = std::min(text.find(':'), text.size() - 1);
  const std::string key = lower_case(trimmed(text.substr(0, colon + 1)));
  const std::string value(trimmed(text.substr(colon + 1)));
  if (key == "#chromsize:" || key == "#chromosome:") {
    const auto fields = split(value, ' ');
    const auto length = fields.size() == 2 ? parse_position(fields[1]) : std::nullopt;
    if (!length) refuse_line(file, line.number, line.text, "is not a chromosome's name and length");
    head.chromosomes.push_back({fields[0], static_cast<Bp>(*length)});
  } else if (key == "#genome_assembly:") {
    head.assembly = value;
  } else if (key == "#columns:") {
    head.columns_comment = value;
  } else if (key.starts_with("## pairs format")) {
    head.is_pairs = true;
  } else {
    head.last_comment = line.text;
  }
}

Head read_head(const std::filesystem::path& file) {
  Head head;
  TextStream stream(file);
  std::size_t bytes = 0;
  const auto enough = [&] {
    return head.lines.size() >= sample_rows + most_title_lines ||
           (bytes > most_sample_bytes && head.lines.size() > 2);
  };
  while (!enough()) {
    const TextBlock block = stream.next(1 << 14);
    if (block.text.empty()) break;
    for (Lines lines(block.text); !enough() && lines.next();) {
      if (is_blank(lines.line())) continue;
      NumberedLine line{block.lines_before + lines.number(), std::string(lines.line())};
      if (line.text.starts_with('#') || line.text.starts_with("\"#")) {
        read_comment(file, line, head);
      } else {
        bytes += line.text.size();
        head.lines.push_back(std::move(line));
      }
    }
  }
  return head;
}

std::optional<TableLayout> layout_from_columns(const std::vector<int>& given, const SampleRows& rows) {
  if (given.size() < 4 || given.size() > 5 || std::ranges::min(given) < 1) {
    throw UserError(
        "Give four or five column numbers, counted from 1: chromosome, position, chromosome, "
        "position and, if there is one, count.");
  }
  TableLayout layout;
  layout.format = "contact table";
  layout.columns = {.chromosome = {given[0] - 1, given[2] - 1},
                    .position = {given[1] - 1, given[3] - 1},
                    .count = given.size() == 5 ? given[4] - 1 : -1};
  return names_two_loci(rows.front(), layout.columns) ? std::optional(layout) : std::nullopt;
}

/// The layout if the table's rows start at `head.lines[first]`.
std::optional<TableLayout> layout_starting_at(const Head& head, std::size_t first,
                                              const ImportOptions& options, SampleRows& rows) {
  const char separator = likely_separator(head.lines[first].text);
  rows.clear();
  for (std::size_t at = first; at < std::min(first + sample_rows, head.lines.size()); ++at) {
    rows.push_back(split(head.lines[at].text, separator));
  }
  const std::string& header_line = first > 0 ? head.lines[first - 1].text : head.last_comment;
  std::vector<std::string> header =
      head.columns_comment.empty() ? split(header_line, separator) : split(head.columns_comment, ' ');
  // R leaves the column of row names out of its header.
  if (header.size() + 1 == rows.front().size() && head.columns_comment.empty() && first > 0 &&
      rows.front().front() == "1") {
    header.emplace(header.begin());
  }

  auto layout =
      options.columns.empty() ? layout_from_header(header, rows) : layout_from_columns(options.columns, rows);
  const bool named = layout && options.columns.empty();
  if (!layout && options.columns.empty()) layout = layout_from_rows(rows);
  // One column of numbers is a map's pairs only if the user says so by naming its chromosome.
  const auto is_lone_number = [](const auto& row) { return row.size() == 1 && parse_number(row.front()); };
  if (!layout && !options.chromosome.empty() && rows.size() > 2 && std::ranges::all_of(rows, is_lone_number))
    layout.emplace().shape = TableLayout::Shape::matrix;
  if (!layout) return std::nullopt;
  layout->separator = separator;
  layout->first_row_line = head.lines[first].number;
  if (named || (layout->shape == TableLayout::Shape::matrix && first > 0)) {
    layout->header_line = header_line;
    layout->header = std::move(header);
  }
  const std::size_t titles = first > 0 && layout->header_line == header_line ? first - 1 : first;
  for (std::size_t at = 0; at < titles; ++at) layout->titles.push_back(head.lines[at].text);
  return layout;
}

/// A line above the table that has the shape of its rows is a broken row, not a title.
void require_no_broken_row(const std::filesystem::path& file, std::span<const NumberedLine> above,
                           const TableLayout& layout, const std::vector<std::string>& first_row) {
  if (layout.shape != TableLayout::Shape::loci) return;
  for (const NumberedLine& line : above) {
    const std::vector<std::string> row = split(line.text, layout.separator);
    const auto holds_position = [&](int column) {
      return column < std::ssize(row) && parse_position(row[column]) >= 1000;
    };
    if (std::abs(std::ssize(row) - std::ssize(first_row)) <= 1 &&
        std::ranges::any_of(layout.columns.position, holds_position)) {
      refuse_line(file, line.number, line.text, "is not a whole contact like the rows below it");
    }
  }
}

/// A BEDPE's score is a read's quality, but may be a count where the intervals are bins.
bool scores_bins(const TableLayout& layout, const SampleRows& rows) {
  return layout.format == "BEDPE" && std::ranges::all_of(rows, [](const std::vector<std::string>& row) {
           if (row.size() < 8 || !parse_value(row[7])) return false;
           const double start = parse_position(row[1]).value_or(0);
           const double width = parse_position(row[2]).value_or(0) - start;
           return width >= 1000 && std::fmod(start, width) == 0;
         });
}

/// Two unnamed columns of numbers after the loci could be strands, qualities or cells.
void require_plain_count(const std::filesystem::path& file, const TableLayout& layout, const SampleRows& rows,
                         const ImportOptions& options) {
  if (!options.columns.empty() || options.ignore_counts || !layout.header.empty()) return;
  const auto ask = [&](std::string_view cause) {
    throw Question(Question::Topic::columns,
                   about_file(file, cause, "Say which columns to read, or add a header"));
  };
  const std::vector<std::string>& row = rows.front();
  if (layout.columns.count == 4 && row.size() > 5 && parse_value(row[5]))
    ask("several columns of numbers follow the two loci, and no header says which is the count");
  if (scores_bins(layout, rows) &&
      std::ranges::any_of(rows, [](const auto& each) { return parse_value(each[7]) != 1; }))
    ask("its intervals are bins, and no header says whether the score in column 8 is a count");
}

}  // namespace

int TableColumns::least_fields() const {
  const int probabilities = phase_probabilities >= 0 ? phase_probabilities + 3 : -1;
  return 1 + std::max({chromosome[0], chromosome[1], position[0], position[1], end[0], end[1], homologue[0],
                       homologue[1], count, cell, pair_type, probabilities, ambiguity, first_cell_count});
}

std::string TableLayout::describe_columns() const {
  if (shape != Shape::loci) return format;
  std::string text = std::format("{}, loci in columns {}, {} and {}, {}", format, columns.chromosome[0] + 1,
                                 columns.position[0] + 1, columns.chromosome[1] + 1, columns.position[1] + 1);
  if (columns.count >= 0) text += std::format(", counts in column {}", columns.count + 1);
  return text;
}

TableLayout detect_layout(const std::filesystem::path& file, const ImportOptions& options) {
  Head head = read_head(file);
  if (head.lines.empty()) {
    refuse_file(file, "the file holds no contacts", "Check the step that wrote it, or leave this cell out");
  }
  SampleRows rows;
  for (std::size_t first = 0; first < std::min(head.lines.size(), most_title_lines); ++first) {
    auto layout = layout_starting_at(head, first, options, rows);
    if (!layout) continue;
    require_no_broken_row(file, std::span(head.lines).first(first), *layout, rows.front());
    require_plain_count(file, *layout, rows, options);
    if (head.is_pairs) {
      layout->exact_positions = true;
      layout->format = layout->columns.homologue[0] >= 0 ? "hickit pairs" : "4DN pairs";
    }
    layout->declared_chromosomes = std::move(head.chromosomes);
    layout->declared_assembly = std::move(head.assembly);
    return *layout;
  }
  const NumberedLine& shown = head.lines[std::min<std::size_t>(1, head.lines.size() - 1)];
  throw NotContacts(about_file(
      file, std::format("no contacts were found in it (line {} is “{}”)", shown.number, excerpt(shown.text)),
      "A contact table needs a chromosome and a position for each of a contact's two ends"));
}

}  // namespace hiclens
