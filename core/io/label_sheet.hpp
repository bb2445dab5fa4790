#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace hiclens {

/// A CSV or TSV file with a row for each cell.
struct LabelSheet {
  std::filesystem::path file;
  std::vector<std::string> columns;
  /// Each as long as `columns`.
  std::vector<std::vector<std::string>> rows;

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

  bool operator==(const CellLabel&) const = default;
};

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

/// Names match exactly or else whatever their folders, file suffixes and letter case.
[[nodiscard]] LabelJoin join_labels(const LabelSheet& sheet, LabelColumns columns,
                                    const std::vector<std::string>& cells);

}  // namespace hiclens
