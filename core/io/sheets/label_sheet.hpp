#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace hiclens {

/// A CSV, TSV or .xlsx file, or Higashi's pickle, with a row for each cell.
struct LabelSheet {
  std::filesystem::path file;
  std::vector<std::string> columns;
  /// Each as long as `columns`.
  std::vector<std::vector<std::string>> rows;
  /// What a reader should know of how it was read; mostly empty.
  std::string note;

  /// By name, in any letter case, or by number from 1. Refuses an unknown one.
  [[nodiscard]] int find_column(const std::string& name) const;
};

/// Columns of a sheet; -1 is none.
struct LabelColumns {
  int name = 0;
  int label = -1;
  int batch = -1;
};

struct CellLabel {
  std::string label;
  std::string batch;
  /// The sheet's other columns, as heading and text, in its order. Empty fields are left out.
  std::vector<std::pair<std::string, std::string>> others;

  /// Empty if it has none under that heading.
  [[nodiscard]] std::string other(const std::string& heading) const;
  /// Takes all that `newer` has, and keeps the other columns that it lacks.
  void update(const CellLabel& newer);

  bool operator==(const CellLabel&) const = default;
};

/// One of the other columns of some cells' labels.
struct OtherColumn {
  std::string heading;
  /// Every value is a number or missing. Otherwise they are categories.
  bool holds_numbers = true;

  bool operator==(const OtherColumn&) const = default;
};

[[nodiscard]] std::vector<OtherColumn> other_columns(const std::map<std::string, CellLabel>& labels);

struct LabelJoin {
  /// By cell name.
  std::map<std::string, CellLabel> labels;
  std::vector<std::string> cells_without_row;
  std::vector<std::string> rows_without_cell;
  /// Cells that the sheet labels in two different ways. They get no label.
  std::vector<std::string> contradicted;

  /// The counts and the first unmatched names, in plain words.
  [[nodiscard]] std::string describe() const;
};

/// `cells` tells a first row that is already a cell from a header.
[[nodiscard]] LabelSheet read_label_sheet(const std::filesystem::path& file,
                                          const std::vector<std::string>& cells);

/// The column that names most of `cells`, and those that look like a cell type and a batch.
[[nodiscard]] LabelColumns likely_columns(const LabelSheet& sheet, const std::vector<std::string>& cells);

/// Names match as for CellFinder.
[[nodiscard]] LabelJoin join_labels(const LabelSheet& sheet, LabelColumns columns,
                                    const std::vector<std::string>& cells);

[[nodiscard]] bool is_named_like_sheet(const std::filesystem::path& file);

/// The first of `files` that is a sheet with labels for at least half of `cells`; empty if none is.
[[nodiscard]] std::filesystem::path find_label_sheet(const std::vector<std::filesystem::path>& files,
                                                     const std::vector<std::string>& cells);

}  // namespace hiclens
