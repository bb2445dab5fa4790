#include "io/text/matrix_parser.hpp"

#include <cmath>
#include <format>
#include <regex>

#include "io/cell_files.hpp"
#include "io/cell_names.hpp"
#include "io/text/bin_list.hpp"
#include "io/text/field_kinds.hpp"
#include "io/text/numbers.hpp"
#include "io/text/row_parser.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

/// That of the rows and, if it is another, that of the columns.
std::vector<std::string> chromosomes_of(const fs::path& file, const ImportOptions& options) {
  if (!options.chromosome.empty()) return {options.chromosome};
  const std::vector<std::string> names = split_cell_path(file).chromosomes;
  // cell_chr1_19 may be chr1 by chr19, or a 19th part of chr1.
  static const std::regex number_follows(".+chr[0-9XY]+_(?:[0-9]{1,2}|X|Y)", std::regex::icase);
  if (names.size() == 1 && std::regex_match(cell_name_of(file), number_follows)) {
    throw Question(Question::Topic::chromosome,
                   about_file(file, "its name may have one chromosome or two",
                              "Name its chromosome, or write both in full, as in chr1_chr19"));
  }
  if (!names.empty()) return names;
  throw Question(Question::Topic::chromosome,
                 about_file(file, "this matrix does not say where its bins lie",
                            "Name its chromosome, or the BED file that lists its bins"));
}

void put_on_chromosomes(ParsedTable& table, const std::vector<std::string>& names) {
  table.chromosome_names = names;
  for (ParsedCell& cell : table.cells) {
    for (Contact& contact : cell.contacts) contact.chromosome2 = static_cast<int>(names.size()) - 1;
  }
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

/// The rows of a dense matrix, as contacts between the numbers of a row and a column.
class DenseReader {
 public:
  DenseReader(const fs::path& file, const TableLayout& layout)
      : file_(file), layout_(layout), labels_(layout.matrix_labels.value_or(0)) {}

  void add_row(std::string_view line, std::size_t number) {
    if (number < layout_.first_row_line) return;
    fields_.split(line, layout_.separator);
    if (labels_ > 0 && !add_label())
      refuse_line(file_, number, line, "does not start with a bin like the others");
    if (rows_ == 0) columns_ = fields_.size() - labels_;
    if (cell_.contacts.size() > max_table_rows) {
      refuse_file(
          file_,
          std::format("a matrix may have up to {} entries that are not zero", format_count(max_table_rows)),
          "Convert it to a .cool file first");
    }
    if (fields_.size() - labels_ != columns_)
      refuse_line(file_, number, line,
                  std::format("has {} values, not {}", fields_.size() - labels_, columns_));
    first_column_.push_back(parse_position(fields_[0]).value_or(-1));
    for (int column = 0; column < columns_; ++column) {
      const std::string_view field = fields_[labels_ + column];
      const auto value = parse_value(field);
      if (!value && is_missing_value(field)) {
        ++cell_.dropped["entries without a value"];
      } else if (!value || *value < 0 || *value > std::numeric_limits<float>::max()) {
        refuse_line(file_, number, line,
                    std::format("has “{}” where a count of 0 or more belongs", excerpt(field)));
      } else if (*value > 0) {
        cell_.contacts.push_back({0, rows_, 0, column, static_cast<float>(*value)});
      }
    }
    cell_.rows = ++rows_;
  }

  ParsedTable finish(const ImportOptions& options) && {
    ParsedTable table{.has_counts = true, .is_matrix = true, .declared_assembly = assembly_};
    const bool is_indexed = labels_ == 0 && apply_index();
    for (const Contact& entry : cell_.contacts) cell_.count_sum += entry.count;
    table.cells.push_back(std::move(cell_));
    if (labels_ > 0) {
      if (rows_ != columns_) {
        throw NotContacts(about_file(file_,
                                     std::format("the matrix has {} rows and {} columns", rows_, columns_),
                                     "Give a whole, square matrix"));
      }
      table.bins = std::make_shared<BinList>(std::move(bins_));
      return table;
    }
    const std::vector<std::string> chromosomes = chromosomes_of(file_, options);
    if (!is_indexed && rows_ != columns_ && chromosomes.size() == 1)
      deal_columns_to_cells(file_, layout_, rows_, columns_, table);
    put_on_chromosomes(table, chromosomes);
    if (!is_indexed) table.coordinates = Coordinates::bin_numbers;
    return table;
  }

 private:
  /// Reads "chrX:0-10000", "bin7|ce10|chrX:1-10001", HOMER's "chrX-0", or TopDom's chromosome, start and end.
  bool add_label() {
    constexpr int interval_columns = 3;
    const std::string label =
        labels_ < interval_columns
            ? std::string(fields_[labels_ - 1])
            : std::format("{}:{}-{}", fields_[labels_ - 3], fields_[labels_ - 2], fields_[labels_ - 1]);
    const auto locus = parse_locus(label);
    if (!locus) return false;
    std::string_view name = locus->chromosome;
    if (const std::size_t bar = name.rfind('|'); bar != std::string_view::npos) {
      const std::string_view before = name.substr(0, bar);
      assembly_ = before.substr(before.rfind('|') + 1);
      name.remove_prefix(bar + 1);
    }
    bins_.add(rows_, name, locus->start, locus->end.value_or(locus->start));
    return true;
  }

  /// R and pandas put the bins' numbers or starts in a first column, or only in the header. Returns false if
  /// neither has.
  bool apply_index() {
    const int index_columns = columns_ - rows_;
    std::vector<double> index = first_column_;
    if (index_columns == 0) {
      index.clear();
      for (const std::string& heading : layout_.header) index.push_back(parse_position(heading).value_or(-1));
    }
    if (index_columns < 0 || index_columns > 1 || std::ssize(index) != rows_ || rows_ < 2) return false;
    const double step = even_step(index).value_or(0);
    if (step < 1 || index.front() < 0 || index.back() > max_chromosome_length) return false;
    // R numbers rows from 1, whatever the bins.
    const double first = index[0] == 1 && step == 1 ? 1 : 0;
    std::erase_if(cell_.contacts, [&](const Contact& entry) { return entry.position2 < index_columns; });
    for (Contact& entry : cell_.contacts) {
      entry.position1 = static_cast<std::int32_t>(index[entry.position1] - first);
      entry.position2 = static_cast<std::int32_t>(index[entry.position2 - index_columns] - first);
    }
    return true;
  }

  const fs::path& file_;
  const TableLayout& layout_;
  int labels_;
  Fields fields_;
  ParsedCell cell_;
  BinList bins_;
  std::string assembly_;
  std::vector<double> first_column_;
  std::int32_t rows_ = 0;
  int columns_ = 0;
};

}  // namespace

ParsedTable parse_triplets(const fs::path& file, const TableLayout& layout, const ImportOptions& options,
                           const Job& job) {
  const fs::path list = bin_list_of(file, layout, options);
  const bool has_fragment_ends = layout.places == TableLayout::Places::fragment_ends;
  if (list.empty() && has_fragment_ends) {
    throw Question(
        Question::Topic::chromosome,
        about_file(file, "fend1 and fend2 are the numbers of fragment ends, which need the table of fends",
                   "Give that table (GATC.fends) as the list of bins"));
  }
  const auto chromosomes = list.empty() ? chromosomes_of(file, options) : std::vector<std::string>();
  ParsedTable table = parse_rows(file, layout, options, job);
  if (list.empty()) {
    put_on_chromosomes(table, chromosomes);
    table.is_matrix = true;
    return table;
  }
  table.bins = read_bin_list(list, layout, job.quiet());
  table.format = (has_fragment_ends ? "contacts between the fragment ends of " : "matrix with the bins of ") +
                 list.filename().string();
  for (std::size_t at = 0; !has_fragment_ends && at < table.bins->lengths.size(); ++at)
    table.declared_chromosomes.push_back({table.bins->chromosomes.names()[at], table.bins->lengths[at]});
  return table;
}

ParsedTable parse_matrix(const fs::path& file, const TableLayout& layout, const ImportOptions& options,
                         const Job& job) {
  DenseReader reader(file, layout);
  for_each_line(file, job, [&](std::string_view line, std::size_t number) { reader.add_row(line, number); });
  return std::move(reader).finish(options);
}

}  // namespace hiclens
