#pragma once

// From a command's inputs to a study.

#include "study/study.hpp"

namespace hiclens {

/// A label sheet, and which of its columns to use. An empty one is the likely one.
struct SheetChoice {
  std::filesystem::path file;
  std::string name_column;
  std::string label_column;
  std::string batch_column;
};

struct StudyInputs {
  /// Files, folders and cooler URIs, or one project.
  std::vector<std::string> paths;
  ImportOptions reading;
  SheetChoice sheet;

  [[nodiscard]] bool is_project() const;
};

struct OpenedStudy {
  /// Its cells have been read only if that was needed to know which of them count.
  Study study;
  std::vector<ImportProblem> problems;
  /// A sentence each.
  std::vector<std::string> notes;
  bool has_tables = false;
  bool has_library = false;
  /// Whether barcodes were left out by the proposed cut.
  bool has_proposed_cut = false;
  std::vector<std::filesystem::path> possible_sheets;
};

/// Refuses inputs without any cell.
[[nodiscard]] OpenedStudy open_study(const StudyInputs& inputs, const Job& job);

}  // namespace hiclens
