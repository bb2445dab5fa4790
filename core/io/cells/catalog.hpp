#pragma once

#include <functional>

#include "contacts/source.hpp"
#include "io/cells/input_files.hpp"
#include "io/import_options.hpp"
#include "io/provenance.hpp"

namespace hiclens {

/// A cell that has been found but perhaps not yet read. Thousands of these cost little memory.
struct CellEntry {
  /// Unique within a catalog.
  std::string name;
  /// Mostly one; several for a cell kept as a file a chromosome, and for a pool.
  std::vector<std::filesystem::path> files;
  /// Which of a file's cells it is; empty if the file is one cell.
  std::string member;
  std::function<SourcePtr(const Job&)> load;
  /// The import options as text, to tell whether a result is still current.
  std::string settings;
  /// Its contacts, if it is one of a table's many cells. Those are what a cut or a list of barcodes chooses
  /// from.
  std::optional<double> contacts_in_library;
  /// Set if HiCLens wrote it.
  std::optional<Origin> origin;
  /// A file that was named on its own, beside an input of many cells.
  bool stands_apart = false;

  [[nodiscard]] const std::filesystem::path& file() const { return files.front(); }
  /// Changes with its name, its settings and any of its files.
  [[nodiscard]] std::string fingerprint() const;
};

/// An input that gave no cell, and why.
struct ImportProblem {
  std::filesystem::path file;
  std::string message;
  std::optional<Question> question;
  bool holds_no_contacts = false;
  /// A label sheet or a note in a folder of cells: reported, but no fault.
  bool is_other_file = false;

  [[nodiscard]] static ImportProblem caught(const std::filesystem::path& file, const UserError& error);
  [[noreturn]] void rethrow() const;
};

/// All the cells or barcodes of tables that hold many.
struct Library {
  /// Their contacts, most first.
  std::vector<double> ranked;
  /// The fewest contacts of what looks like a cell; 0 if nothing looks like an empty droplet.
  double proposed_cut = 0;
};

struct Catalog {
  std::vector<CellEntry> cells;
  std::vector<ImportProblem> problems;
  /// What was left out without being a fault, a sentence each.
  std::vector<std::string> notes;
  Library library;
  /// The user's, with what the files showed of each other.
  ImportOptions options;
  /// Whether any input is text, which most of the options are for.
  bool has_tables = false;

  /// Where a label sheet may be: the folders' other files, and Higashi's pickle beside its table.
  [[nodiscard]] std::vector<std::filesystem::path> possible_sheets() const;
};

/// Finds the cells of files, folders, lists of files and cooler URIs ("a.scool::/cells/x"). Formats
/// are told by content. A bad input is recorded and does not stop the others.
[[nodiscard]] Catalog find_cells(const std::vector<std::string>& inputs, const ImportOptions& options,
                                 const Job& job);
/// The same before `options.barcodes` chooses among them.
[[nodiscard]] Catalog find_all_barcodes(const std::vector<std::string>& inputs, const ImportOptions& options,
                                        const Job& job);

/// The cells that these files hold together, whatever their names and folders.
[[nodiscard]] Catalog cells_in(const std::vector<std::filesystem::path>& files, const ImportOptions& options,
                               const Job& job);

[[nodiscard]] std::vector<std::string> names_of(const std::vector<CellEntry>& cells);

}  // namespace hiclens
