#include "io/label_sheet.hpp"

#include <unicode/ustring.h>

#include <algorithm>
#include <format>
#include <set>
#include <unordered_map>

#include "base/text.hpp"
#include "io/cell_names.hpp"
#include "io/text/text_stream.hpp"

namespace hiclens {
namespace {

using Row = std::vector<std::string>;

/// Finds a cell by the name that a sheet gives it.
class CellFinder {
 public:
  explicit CellFinder(const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) {
      exact_.insert(cell);
      const auto [entry, is_new] = loose_.emplace(loose(cell), cell);
      if (!is_new) entry->second.clear();
    }
  }

  /// Empty if no cell, or more than one, has that name.
  [[nodiscard]] std::string find(const std::string& name) const {
    if (exact_.contains(name)) return name;
    // Our own tables put an apostrophe before a name such as =1+1.
    const std::string bare = name.starts_with('\'') ? name.substr(1) : name;
    for (const std::string& form : {bare, bare.substr(bare.find_last_of("/\\") + 1)}) {
      if (const auto found = loose_.find(loose(form)); found != loose_.end()) return found->second;
    }
    return {};
  }

 private:
  static std::string loose(const std::string& name) { return lower_case(without_file_suffixes(name)); }

  std::set<std::string> exact_;
  std::unordered_map<std::string, std::string> loose_;
};

/// Records, with the line breaks inside quoted fields turned into spaces.
std::vector<std::string> records_of(std::string_view text) {
  std::vector<std::string> records;
  bool open = false;
  for (Lines lines(text); lines.next();) {
    const std::string_view line = lines.line();
    if (open) {
      records.back().append(" ").append(line);
    } else {
      records.emplace_back(line);
    }
    // A quote in the middle of a field, as in 5", opens nothing.
    for (std::size_t at = line.find('"'); at != std::string_view::npos; at = line.find('"', at + 1)) {
      if (open || at == 0 || std::string_view(",;\t|\"").find(line[at - 1]) != std::string_view::npos)
        open = !open;
    }
  }
  std::erase_if(records, is_blank);
  return records;
}

std::vector<Row> split_records(const std::vector<std::string>& records) {
  std::map<char, int> votes;
  for (const std::string& record : records) {
    // Here a label such as "type 1" must not make a line look divided by spaces.
    const char separator = likely_separator(record);
    ++votes[separator == ' ' && record.find(',') != std::string::npos ? ',' : separator];
  }
  const char separator =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
  std::vector<Row> rows;
  Fields fields;
  for (const std::string& record : records) {
    fields.split(record, separator);
    if (fields.size() > 0) rows.push_back(fields.strings());
  }
  return rows;
}

int column_named(const LabelSheet& sheet, std::initializer_list<std::string_view> words,
                 const LabelColumns& taken) {
  for (const std::string_view word : words) {
    for (int column = 0; column < std::ssize(sheet.columns); ++column) {
      const std::string name = lower_case(sheet.columns[column]);
      // A genotype is no cell type, but will do if there is nothing else.
      const bool fits =
          name.find(word) != std::string::npos && (word != "type" || name.find("otype") == std::string::npos);
      if (fits && column != taken.name && column != taken.batch) return column;
    }
  }
  return -1;
}

}  // namespace

int LabelSheet::find_column(const std::string& name) const {
  const auto found = std::ranges::find(columns, lower_case(name), lower_case);
  if (found != columns.end()) return static_cast<int>(found - columns.begin());
  const double number = parse_number(name).value_or(0);
  if (number >= 1 && number <= static_cast<double>(columns.size())) return static_cast<int>(number) - 1;
  refuse_file(file, std::format("it has no column “{}”", name), "Choose one of " + listed(columns));
}

LabelSheet read_label_sheet(const std::filesystem::path& file, const std::vector<std::string>& cells) {
  const std::string text = read_small_text(file);
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
  if (status == U_INVALID_CHAR_FOUND) {
    refuse_file(file, "it has letters in an old encoding that cannot be told for sure",
                "Save it as “CSV UTF-8”");
  }
  const std::vector<std::string> records = records_of(text);
  std::vector<Row> rows = records.empty() ? std::vector<Row>() : split_records(records);

  // The header is the first full row above the first cell; above it may stand a title.
  const CellFinder finder(cells);
  const auto first_cell = std::ranges::find_if(rows, [&](const Row& row) {
    return std::ranges::any_of(row, [&](const std::string& field) { return !finder.find(field).empty(); });
  });
  if (first_cell == rows.end() || first_cell->empty()) {
    refuse_file(file, std::format("none of its rows names one of the cells ({})", listed(cells, 3)),
                "Add a column with the cells' names");
  }
  const std::size_t width = std::ranges::max(std::span(first_cell, rows.end()), {}, &Row::size).size();
  const auto header = std::find_if(rows.begin(), first_cell, [&](const Row& row) {
    return row.size() > 1 && row.size() + 1 >= first_cell->size() &&
           std::ranges::count(row, "") <= std::ranges::count(*first_cell, "") + 1;
  });

  LabelSheet sheet{.file = file};
  if (header != first_cell) sheet.columns = *header;
  const auto is_one_wider = [&](const Row& row) { return row.size() == sheet.columns.size() + 1; };
  // R leaves the column of row names out of its header.
  if (!sheet.columns.empty() &&
      2 * std::count_if(first_cell, rows.end(), is_one_wider) > rows.end() - first_cell)
    sheet.columns.emplace(sheet.columns.begin());
  sheet.columns.resize(std::max(width, sheet.columns.size()));
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    if (sheet.columns[column].empty()) sheet.columns[column] = std::format("column {}", column + 1);
  }
  for (auto row = header == first_cell ? first_cell : header + 1; row != rows.end(); ++row) {
    if (header != first_cell && *row == *header) continue;
    sheet.rows.emplace_back(*row).resize(sheet.columns.size());
  }
  return sheet;
}

LabelColumns likely_columns(const LabelSheet& sheet, const std::vector<std::string>& cells) {
  const CellFinder finder(cells);
  std::vector<std::size_t> named(sheet.columns.size());
  for (std::size_t column = 0; column < named.size(); ++column) {
    std::set<std::string> found{""};
    for (const Row& row : sheet.rows) found.insert(finder.find(row[column]));
    named[column] = found.size();
  }
  LabelColumns columns{.name = static_cast<int>(std::ranges::max_element(named) - named.begin())};
  columns.batch = column_named(sheet, {"batch", "plate", "replicate"}, columns);
  columns.label =
      column_named(sheet, {"type", "label", "group", "cluster", "class", "stage", "otype", ""}, columns);
  return columns;
}

LabelJoin join_labels(const LabelSheet& sheet, LabelColumns columns, const std::vector<std::string>& cells) {
  const CellFinder finder(cells);
  LabelJoin join;
  std::set<std::string> contradicted;
  for (const Row& row : sheet.rows) {
    const std::string cell = finder.find(row[columns.name]);
    const CellLabel label{columns.label >= 0 ? row[columns.label] : "",
                          columns.batch >= 0 ? row[columns.batch] : ""};
    if (cell.empty()) {
      join.rows_without_cell.push_back(row[columns.name]);
    } else if (join.labels.emplace(cell, label).first->second != label) {
      contradicted.insert(cell);
    }
  }
  std::ranges::copy_if(cells, std::back_inserter(join.cells_without_row),
                       [&](const std::string& cell) { return !join.labels.contains(cell); });
  for (const std::string& cell : contradicted) join.labels.erase(cell);
  join.contradicted.assign(contradicted.begin(), contradicted.end());
  return join;
}

std::string LabelJoin::describe() const {
  std::string text = counted(labels.size(), "cell") + " matched.";
  const auto add = [&](const std::vector<std::string>& names, std::string_view noun, std::string_view what) {
    if (names.empty()) return;
    text += std::format("\n{} {}: {}.", counted(names.size(), noun), what, listed(names, 5));
  };
  add(cells_without_row, "cell", "not in the sheet");
  add(rows_without_cell, "row", "without a cell");
  add(contradicted, "cell", "labelled in two ways, and so left unlabelled");
  return text;
}

}  // namespace hiclens
