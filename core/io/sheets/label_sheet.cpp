#include "io/sheets/label_sheet.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>
#include <unordered_map>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "io/cell_names.hpp"
#include "io/sheets/cell_finder.hpp"
#include "io/sheets/sheet_rows.hpp"
#include "io/text/field_kinds.hpp"
#include "io/text/named_columns.hpp"
#include "io/text/numbers.hpp"

namespace hiclens {
namespace {

using Row = std::vector<std::string>;

/// The first column that is free and has one of `words` as its whole heading, or else within it.
int column_named(const LabelSheet& sheet, std::initializer_list<std::string_view> words,
                 const LabelColumns& taken) {
  for (const bool is_whole : {true, false}) {
    for (const std::string_view word : words) {
      for (int column = 0; column < std::ssize(sheet.columns); ++column) {
        const std::string heading = plain_name(sheet.columns[column]);
        // A genotype is no cell type, and a template no plate.
        const bool is_other_word =
            heading.find("otype") != std::string::npos || heading.find("template") != std::string::npos;
        const bool fits =
            is_whole ? heading == word : heading.find(word) != std::string::npos && !is_other_word;
        if (fits && column != taken.name && column != taken.batch) return column;
      }
    }
  }
  return -1;
}

/// The first free column, with words before numbers.
int any_column(const LabelSheet& sheet, const LabelColumns& taken) {
  for (const bool takes_numbers : {false, true}) {
    for (int column = 0; column < std::ssize(sheet.columns); ++column) {
      const auto has_word = [column](const Row& row) {
        return !row[column].empty() && !is_number(row[column]);
      };
      if (column != taken.name && column != taken.batch &&
          (takes_numbers || std::ranges::any_of(sheet.rows, has_word)))
        return column;
    }
  }
  return -1;
}

bool is_heading_of_names(const std::string& heading) {
  constexpr auto usual =
      std::to_array<std::string_view>({"cell", "cellid", "cellname", "barcode", "cellbarcode", "name", "id"});
  return std::ranges::count(usual, plain_name(heading)) > 0;
}

bool names_a_cell(const Row& row, const CellFinder& finder) {
  return std::ranges::any_of(row, [&](const std::string& field) { return !finder.find(field).cell.empty(); });
}

/// Higashi's labels have no names: row i is the cell whose cell_id is i, or else the ith of its list.
void name_by_order(const std::filesystem::path& file, SheetRows& rows, const std::vector<std::string>& cells,
                   std::string& note) {
  const auto is_row_number = [&](const std::string& cell) {
    const auto number = parse_number(cell);
    return number && *number >= 0 && *number + 1 < static_cast<double>(rows.size());
  };
  const bool are_ids = std::ranges::all_of(cells, is_row_number);
  if (!are_ids && rows.size() != cells.size() + 1) {
    refuse_file(file,
                std::format("it labels {} by their order, and {} are open", counted(rows.size() - 1, "cell"),
                            format_count(cells.size())),
                "Open exactly the cells that Higashi was given");
  }
  rows.front().insert(rows.front().begin(), "cell");
  for (std::size_t cell = 0; cell + 1 < rows.size(); ++cell)
    rows[cell + 1].insert(rows[cell + 1].begin(), are_ids ? std::to_string(cell) : cells[cell]);
  if (!are_ids)
    note = "The sheet has no names, so its rows were taken in the cells' order: " + listed(cells, 3) + ".";
}

/// Of a workbook, the worksheet with most of the cells.
SheetRows rows_in(const std::filesystem::path& file, const CellFinder& finder,
                  const std::vector<std::string>& cells, std::string& note) {
  const auto rows_with_cell = [&](const SheetRows& rows) {
    return std::ranges::count_if(rows, [&](const Row& row) { return names_a_cell(row, finder); });
  };
  const std::string magic = read_bytes(file, 4);
  if (magic == "\xD0\xCF\x11\xE0")
    refuse_file(file, "it is an old or locked Excel workbook", "Save it as .xlsx or as “CSV UTF-8”");
  if (magic.starts_with("PK\x03")) {
    std::vector<SheetRows> sheets = read_workbook(file);
    return std::move(*std::ranges::max_element(sheets, {}, rows_with_cell));
  }
  if (!magic.starts_with('\x80')) return read_text_sheet(file);
  SheetRows rows = read_label_pickle(file);
  // Cells that are called by their cell_id would be found in any column of numbers.
  const bool has_names =
      !std::ranges::all_of(cells, [](const std::string& cell) { return parse_number(cell).has_value(); });
  const auto ids = std::ranges::find(rows.front(), "cellid", plain_name) - rows.front().begin();
  if (ids < std::ssize(rows.front())) {
    if (!has_names) return rows;
    std::ranges::stable_sort(rows.begin() + 1, rows.end(), {},
                             [ids](const Row& row) { return parse_number(row[ids]); });
  }
  if (!has_names || 2 * rows_with_cell(rows) < std::ssize(cells)) name_by_order(file, rows, cells, note);
  return rows;
}

CellLabel label_in(const LabelSheet& sheet, const Row& row, LabelColumns columns) {
  CellLabel label;
  for (int column = 0; column < std::ssize(row); ++column) {
    if (column == columns.label && !is_missing_value(row[column])) label.label = row[column];
    if (column == columns.batch && !is_missing_value(row[column])) label.batch = row[column];
    const bool is_other = column != columns.name && column != columns.label && column != columns.batch;
    if (is_other && !row[column].empty()) label.others.emplace_back(sheet.columns[column], row[column]);
  }
  return label;
}

}  // namespace

std::string CellLabel::other(const std::string& heading) const {
  const auto found = std::ranges::find(others, heading, [](const auto& entry) { return entry.first; });
  return found == others.end() ? "" : found->second;
}

void CellLabel::update(const CellLabel& newer) {
  label = newer.label;
  batch = newer.batch;
  std::erase_if(others, [&](const auto& entry) { return !newer.other(entry.first).empty(); });
  others.insert(others.end(), newer.others.begin(), newer.others.end());
}

std::vector<OtherColumn> other_columns(const std::map<std::string, CellLabel>& labels) {
  std::vector<OtherColumn> columns;
  std::unordered_map<std::string, std::size_t> places;
  for (const auto& [cell, label] : labels) {
    for (const auto& [heading, text] : label.others) {
      const auto [place, is_new] = places.emplace(heading, columns.size());
      if (is_new) columns.push_back({heading});
      if (!parse_value(text) && !is_missing_value(text)) columns[place->second].holds_numbers = false;
    }
  }
  return columns;
}

int LabelSheet::find_column(const std::string& name) const {
  const auto found = std::ranges::find(columns, lower_case(name), lower_case);
  if (found != columns.end()) return static_cast<int>(found - columns.begin());
  const double number = parse_number(name).value_or(0);
  if (number >= 1 && number <= static_cast<double>(columns.size())) return static_cast<int>(number) - 1;
  refuse_file(file, std::format("it has no column “{}”", name), "Choose one of " + listed(columns));
}

LabelSheet read_label_sheet(const std::filesystem::path& file, const std::vector<std::string>& cells) {
  LabelSheet sheet{.file = file};
  const CellFinder finder(cells);
  SheetRows rows = rows_in(file, finder, cells, sheet.note);

  // The header is the first full row above the first cell; above it may stand a title.
  const auto first_cell =
      std::ranges::find_if(rows, [&](const Row& row) { return names_a_cell(row, finder); });
  if (first_cell == rows.end() || first_cell->empty()) {
    refuse_file(file, std::format("none of its rows names one of the cells ({})", listed(cells, 3)),
                "Add a column with the cells' names");
  }
  const std::size_t width = std::ranges::max(std::span(first_cell, rows.end()), {}, &Row::size).size();
  const auto could_be_header = [&](const Row& row) {
    return row.size() > 1 && row.size() + 1 >= first_cell->size() &&
           std::ranges::count(row, "") <= std::ranges::count(*first_cell, "") + 1;
  };
  auto header = std::find_if(rows.begin(), first_cell, could_be_header);
  // A row with gaps above a full one only groups the columns.
  if (first_cell - header > 1 && !header->front().empty() && std::ranges::count(*header, "") > 0 &&
      could_be_header(header[1]) && std::ranges::count(header[1], "") == 0) {
    ++header;
  }

  if (header != first_cell) sheet.columns = *header;
  const auto is_one_wider = [&](const Row& row) { return row.size() == sheet.columns.size() + 1; };
  // R leaves the column of row names out of its header.
  if (!sheet.columns.empty() &&
      2 * std::count_if(first_cell, rows.end(), is_one_wider) > rows.end() - first_cell)
    sheet.columns.emplace(sheet.columns.begin());
  sheet.columns.resize(std::max(width, sheet.columns.size()));
  std::set<std::string> headings;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const std::string& heading = sheet.columns[column];
    sheet.columns[column] =
        unused_name(heading.empty() ? std::format("column {}", column + 1) : heading, headings);
  }
  for (auto row = header == first_cell ? first_cell : header + 1; row != rows.end(); ++row) {
    if (header != first_cell && *row == *header) continue;
    sheet.rows.emplace_back(*row).resize(sheet.columns.size());
  }
  return sheet;
}

LabelColumns likely_columns(const LabelSheet& sheet, const std::vector<std::string>& cells) {
  const CellFinder finder(cells);
  // The cells that each column names, and how many of them by their whole names.
  std::vector<std::pair<std::size_t, std::size_t>> named(sheet.columns.size());
  for (std::size_t column = 0; column < named.size(); ++column) {
    std::set<std::string> found{""};
    for (const Row& row : sheet.rows) {
      const CellFinder::Match match = finder.find(row[column]);
      if (found.insert(match.cell).second && !match.is_part) ++named[column].second;
    }
    // Cells that are called by numbers are also found among the numbers of the rows.
    named[column].first = (found.size() - 1) * (is_heading_of_names(sheet.columns[column]) ? 2 : 1);
  }
  LabelColumns columns{.name = static_cast<int>(std::ranges::max_element(named) - named.begin())};
  columns.batch = column_named(sheet, {"batch", "plate", "replicate"}, columns);
  columns.label = column_named(
      sheet, {"celltype", "type", "label", "annotation", "group", "cluster", "class", "stage"}, columns);
  if (columns.label < 0) columns.label = any_column(sheet, columns);
  return columns;
}

LabelJoin join_labels(const LabelSheet& sheet, LabelColumns columns, const std::vector<std::string>& cells) {
  const CellFinder finder(cells);
  LabelJoin join;
  std::set<std::string> contradicted;
  std::set<std::string> named_whole;
  for (const Row& row : sheet.rows) {
    if (const CellFinder::Match match = finder.find(row[columns.name]); !match.is_part)
      named_whole.insert(match.cell);
  }
  for (const Row& row : sheet.rows) {
    const auto [cell, is_part] = finder.find(row[columns.name]);
    if (cell.empty() || (is_part && named_whole.contains(cell))) {
      join.rows_without_cell.push_back(row[columns.name]);
      continue;
    }
    const CellLabel label = label_in(sheet, row, columns);
    const CellLabel& first = join.labels.emplace(cell, label).first->second;
    if (first.label != label.label || first.batch != label.batch) contradicted.insert(cell);
  }
  std::ranges::copy_if(cells, std::back_inserter(join.cells_without_row),
                       [&](const std::string& cell) { return !join.labels.contains(cell); });
  for (const std::string& cell : contradicted) join.labels.erase(cell);
  join.contradicted.assign(contradicted.begin(), contradicted.end());
  return join;
}

bool is_named_like_sheet(const std::filesystem::path& file) {
  constexpr auto endings =
      std::to_array<std::string_view>({".csv", ".tsv", ".txt", ".xlsx", ".xls", ".pickle", ".pkl"});
  return std::ranges::count(endings, lower_case(file.extension().string())) > 0;
}

std::filesystem::path find_label_sheet(const std::vector<std::filesystem::path>& files,
                                       const std::vector<std::string>& cells) {
  // A pipeline leaves a table of figures beside every cell.
  constexpr std::size_t most_tried = 10;
  std::vector<std::filesystem::path> sheets;
  std::ranges::copy_if(files, std::back_inserter(sheets), is_named_like_sheet);
  std::ranges::stable_sort(sheets, {},
                           [](const std::filesystem::path& file) { return file.native().size(); });
  for (const std::filesystem::path& file : sheets | std::views::take(most_tried)) {
    try {
      const LabelSheet sheet = read_label_sheet(file, cells);
      const LabelColumns columns = likely_columns(sheet, cells);
      if (columns.label >= 0 && 2 * join_labels(sheet, columns, cells).labels.size() >= cells.size())
        return file;
    } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): it is no sheet of these cells
    }
  }
  return {};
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
  std::vector<std::string> headings;
  for (const OtherColumn& column : other_columns(labels)) headings.push_back(column.heading);
  add(headings, "further column", "kept");
  return text;
}

}  // namespace hiclens
