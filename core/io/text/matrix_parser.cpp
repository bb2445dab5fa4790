#include "io/text/matrix_parser.hpp"

#include <cmath>
#include <format>
#include <regex>

#include "io/cell_names.hpp"
#include "io/text/numbers.hpp"
#include "io/text/row_parser.hpp"
#include "io/text/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

struct NamedBin {
  int chromosome = 0;
  std::int32_t start = 0;
};

/// Bins that a BED file or a matrix's labels spell out.
struct BinTable {
  NameNumbers chromosomes;
  std::vector<Bp> lengths;
  std::unordered_map<Bp, NamedBin> by_id;
  Bp width = 0;

  void add(Bp id, std::string_view name, Bp start, Bp end) {
    const int chromosome = chromosomes(name);
    lengths.resize(chromosomes.names().size());
    lengths[chromosome] = std::max(lengths[chromosome], end);
    width = std::max(width, end - start);
    by_id[id] = {chromosome, static_cast<std::int32_t>(start)};
  }

  /// Turns the bin ids in the table's positions into chromosomes and starts.
  void apply(const fs::path& file, ParsedTable& table) const {
    ParsedCell& cell = table.cells.front();
    const auto place = [&](std::int32_t& chromosome, std::int32_t& position) {
      const auto bin = by_id.find(position);
      if (bin == by_id.end()) {
        refuse_file(file, std::format("bin {} is not in its list of bins", position),
                    "Use the BED file that was written with this matrix");
      }
      chromosome = bin->second.chromosome;
      position = bin->second.start;
    };
    for (Contact& contact : cell.contacts) {
      place(contact.chromosome1, contact.position1);
      place(contact.chromosome2, contact.position2);
    }
    cell.chromosome_names = chromosomes.names();
    table.widest_interval = width;
  }
};

BinTable read_bins(const fs::path& file, const Job& job) {
  BinTable bins;
  Fields fields;
  for_each_line(file, job, [&](std::string_view line, std::size_t number) {
    fields.split(line, likely_separator(line));
    const auto start = parse_position(fields[1]);
    const auto end = parse_position(fields[2]);
    if (!start && bins.by_id.empty()) return;  // a title or a header
    // HiC-Pro gives each bin's id; cooler's bins count from 0, and a fourth column is a weight.
    const bool numbered = starts_with_digit(fields[3]) && fields[3].find('.') == std::string_view::npos;
    const auto id = numbered ? parse_position(fields[3]) : static_cast<double>(bins.by_id.size());
    if (!start || !id || end <= start || end > max_chromosome_length || std::ssize(bins.by_id) > max_bins) {
      refuse_line(file, number, line, "is not a bin's chromosome, start and end");
    }
    bins.add(static_cast<Bp>(*id), fields[0], static_cast<Bp>(*start), static_cast<Bp>(*end));
  });
  return bins;
}

std::string sole_chromosome(const fs::path& file, const ImportOptions& options) {
  const std::string name = options.chromosome.empty() ? cell_and_chromosome(file).second : options.chromosome;
  if (!name.empty()) return name;
  throw Question(Question::Topic::chromosome,
                 about_file(file, "this matrix does not say where its bins lie",
                            "Name its chromosome, or the BED file that lists its bins"));
}

/// Reads a label such as "chrX:0-10000" or "bin7|ce10|chrX:1-10001".
bool add_label(BinTable& bins, std::string_view label, std::string& assembly) {
  const std::size_t colon = label.rfind(':');
  const std::size_t dash = label.rfind('-');
  if (colon == std::string_view::npos || dash == std::string_view::npos || dash < colon) return false;
  const auto start = parse_position(label.substr(colon + 1, dash - colon - 1));
  const auto end = parse_position(label.substr(dash + 1));
  if (!start || end <= start || end > max_chromosome_length) return false;
  std::string_view name = label.substr(0, colon);
  if (const std::size_t bar = name.rfind('|'); bar != std::string_view::npos) {
    const std::string_view before = name.substr(0, bar);
    assembly = before.substr(before.rfind('|') + 1);
    name.remove_prefix(bar + 1);
  }
  bins.add(std::ssize(bins.by_id), name, static_cast<Bp>(*start), static_cast<Bp>(*end));
  return true;
}

/// Row j(j - 1)/2 + i holds the pair i < j; each column is a cell.
void deal_columns_to_cells(const fs::path& file, const TableLayout& layout, Bp rows, int columns,
                           ParsedTable& table) {
  const auto later_bin = [](Bp row) {
    return static_cast<Bp>((1 + std::sqrt((8.0 * static_cast<double>(row)) + 1)) / 2);
  };
  if (const Bp bins = later_bin(rows); bins * (bins - 1) / 2 != rows) {
    refuse_file(
        file,
        std::format("its {} rows and {} columns are neither a square matrix nor every pair of some bins",
                    rows, columns),
        "Check that the file is whole");
  }
  const ParsedCell all = std::move(table.cells.front());
  table.cells.assign(columns, {});
  for (const Contact& entry : all.contacts) {
    const Bp later = later_bin(entry.position1);
    ParsedCell& cell = table.cells[entry.position2];
    cell.contacts.push_back({0, static_cast<std::int32_t>(entry.position1 - (later * (later - 1) / 2)), 0,
                             static_cast<std::int32_t>(later), entry.count});
    cell.count_sum += entry.count;
  }
  for (int column = 0; column < columns; ++column) {
    table.cells[column].rows = static_cast<double>(rows);
    table.cells[column].name = std::ssize(layout.header) == columns
                                   ? layout.header[column]
                                   : std::format("{}_{}", cell_name_of(file), column + 1);
  }
  table.format = "table of locus pairs by cells";
  table.notes.emplace_back("Rows were taken as the bin pairs 1-2, 1-3, 2-3, 1-4 …");
  if (!all.dropped.empty()) table.notes.emplace_back("Entries without a value were taken as zero");
}

}  // namespace

std::pair<std::string, std::string> cell_and_chromosome(const fs::path& file) {
  static const std::regex named(R"((?:(.*)[._-])?(chr(?:[0-9]+[LR]?|[IVX]+|[YZWM]))(?:[._-].*)?)",
                                std::regex::icase);
  const std::string name = cell_name_of(file);
  std::smatch parts;
  if (!std::regex_match(name, parts, named)) return {name, ""};
  const bool ends_with_it = static_cast<std::size_t>(parts.position(2) + parts.length(2)) == name.size();
  return {ends_with_it && parts.length(1) > 0 ? parts.str(1) : name, parts.str(2)};
}

fs::path bins_file_of(const fs::path& file, const ImportOptions& options) {
  if (!options.bins_file.empty() || !options.chromosome.empty()) return options.bins_file;
  std::string stem = cell_name_of(file);
  if (stem.ends_with("_iced")) stem.resize(stem.size() - 5);
  for (const char* ending : {"_abs.bed", "_abs.bed.gz", ".bed", ".bed.gz"}) {
    fs::path beside = file.parent_path() / (stem + ending);
    if (std::error_code unknown; fs::exists(beside, unknown)) return beside;
  }
  return {};
}

ParsedTable parse_triplets(const fs::path& file, const TableLayout& layout, const ImportOptions& options,
                           const Job& job) {
  const fs::path bins_file = bins_file_of(file, options);
  const std::string chromosome = bins_file.empty() ? sole_chromosome(file, options) : "";
  ParsedTable table = parse_rows(file, layout, options, job);
  if (bins_file.empty()) {
    table.cells.front().chromosome_names = {chromosome};
    table.is_matrix = true;
    return table;
  }
  const BinTable bins = read_bins(bins_file, job.quiet());
  bins.apply(file, table);
  for (std::size_t at = 0; at < bins.lengths.size(); ++at) {
    table.declared_chromosomes.push_back({bins.chromosomes.names()[at], bins.lengths[at]});
  }
  table.format = "matrix with the bins of " + bins_file.filename().string();
  return table;
}

ParsedTable parse_matrix(const fs::path& file, const TableLayout& layout, const ImportOptions& options,
                         const Job& job) {
  ParsedTable table;
  table.has_counts = table.is_matrix = true;
  ParsedCell& cell = table.cells.emplace_back();
  BinTable labels;
  Fields fields;
  int columns = 0;
  std::int32_t row = 0;
  for_each_line(file, job, [&](std::string_view line, std::size_t number) {
    if (number < layout.first_row_line) return;
    fields.split(line, layout.separator);
    const int first = add_label(labels, fields[0], table.declared_assembly) ? 1 : 0;
    if (row == 0) columns = fields.size() - first;
    if (cell.contacts.size() > max_table_rows) {
      refuse_file(
          file,
          std::format("a matrix may have up to {} entries that are not zero", format_count(max_table_rows)),
          "Convert it to a .cool file first");
    }
    if (fields.size() - first != columns) {
      refuse_line(file, number, line, std::format("has {} values, not {}", fields.size() - first, columns));
    }
    for (int column = 0; column < columns; ++column) {
      const std::string_view field = fields[first + column];
      const auto value = parse_value(field);
      if (!value && is_missing_value(field)) {
        ++cell.dropped["entries without a value"];
      } else if (!value || *value < 0 || *value > std::numeric_limits<float>::max()) {
        refuse_line(file, number, line,
                    std::format("has “{}” where a count of 0 or more belongs", excerpt(field)));
      } else if (*value > 0) {
        cell.contacts.push_back({0, row, 0, column, static_cast<float>(*value)});
        cell.count_sum += *value;
      }
    }
    cell.rows = ++row;
  });

  if (!labels.by_id.empty()) {
    if (row != columns) {
      refuse_file(file, std::format("the matrix has {} rows and {} columns", row, columns),
                  "Give a whole, square matrix");
    }
    labels.apply(file, table);
    return table;
  }
  const std::string chromosome = sole_chromosome(file, options);
  if (row != columns) deal_columns_to_cells(file, layout, row, columns, table);
  for (ParsedCell& each : table.cells) each.chromosome_names = {chromosome};
  table.coordinates = Coordinates::bin_numbers;
  return table;
}

}  // namespace hiclens
