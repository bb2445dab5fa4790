#pragma once

#include "tasks/survey.hpp"

namespace hiclens {

/// A first look at some inputs: every cell is found, and the first few are read.
struct ImportPreview {
  Catalog catalog;
  Survey sample;
  /// The first lines of the first text file.
  std::string first_lines;

  /// The first fault, an open question before any other; null if all is well.
  [[nodiscard]] const ImportProblem* first_fault() const;
  /// Whether there is anything for the user to check or answer. Coolers and .hic files say it all.
  [[nodiscard]] bool needs_review() const;
  /// What was found, and what reading the sample kept and dropped.
  [[nodiscard]] std::string describe() const;
};

[[nodiscard]] ImportPreview preview_import(const std::vector<std::string>& inputs,
                                           const ImportOptions& options, const Job& job);

/// Reads the cells that the preview has not. The problems are all those of the import.
[[nodiscard]] Survey finish_import(const ImportPreview& preview, const Job& job);

/// Contacts kept and dropped, by reason, over all its cells.
[[nodiscard]] std::string describe_import(const Survey& survey);

}  // namespace hiclens
