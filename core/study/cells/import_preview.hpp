#pragma once

#include "io/text/table_layout.hpp"
#include "study/cells/survey.hpp"

namespace hiclens {

/// A first look at some inputs: every cell is found, and the first few are read.
struct ImportPreview {
  /// Before barcodes are chosen, so that another cut needs no reading.
  std::shared_ptr<const Catalog> everything;
  Catalog catalog;
  Survey sample;
  /// The top of the first text file, or of the one that raises a question. It has no rows if there is none.
  TableLayout table;

  /// The first fault, an open question before any other; null if all is well.
  [[nodiscard]] const ImportProblem* first_fault() const;
  /// Whether there is anything for the user to check or answer. Coolers and .hic files say it all.
  [[nodiscard]] bool needs_review() const;
  /// What was found, and what reading the sample kept and dropped.
  [[nodiscard]] std::string describe() const;
};

[[nodiscard]] ImportPreview preview_import(const std::vector<std::string>& inputs,
                                           const ImportOptions& options, const Job& job);
/// The same inputs with other barcodes.
[[nodiscard]] ImportPreview preview_barcodes(ImportPreview preview, const BarcodeChoice& choice,
                                             const Job& job);

struct FinishedImport {
  /// Its problems are all those of the import.
  Survey survey;
  /// To be kept with the cells.
  ImportOptions options;
  std::vector<std::string> notes;
  /// One that lies beside the cells and names them; empty if there is none.
  std::filesystem::path label_sheet;
};

/// Reads the cells that the preview has not.
[[nodiscard]] FinishedImport finish_import(const ImportPreview& preview, const Job& job);

/// Contacts kept and dropped, by reason, over all its cells.
[[nodiscard]] std::string describe_import(const Survey& survey);

}  // namespace hiclens
