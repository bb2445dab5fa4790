#pragma once

// The rows of a sheet, from each format that one comes in.

#include <filesystem>
#include <string>
#include <vector>

namespace hiclens {

/// None is empty, or ends in an empty field.
using SheetRows = std::vector<std::vector<std::string>>;

/// A CSV or TSV file.
[[nodiscard]] SheetRows read_text_sheet(const std::filesystem::path& file);

/// Each worksheet of an .xlsx file.
[[nodiscard]] std::vector<SheetRows> read_workbook(const std::filesystem::path& file);

/// Higashi's label_info.pickle, a dictionary of lists or NumPy arrays: its keys, then a row for each cell,
/// which may be empty. Nothing in it is run.
[[nodiscard]] SheetRows read_label_pickle(const std::filesystem::path& file);

}  // namespace hiclens
