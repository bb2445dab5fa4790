#pragma once

#include <functional>

#include "contacts/source.hpp"
#include "io/import_options.hpp"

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

struct Catalog {
  std::vector<CellEntry> cells;
  std::vector<ImportProblem> problems;
};

inline constexpr std::size_t max_cells = 100'000;
/// Ends the name of the folder in which a batch keeps its finished cells. Such folders are not searched.
inline constexpr std::string_view unfinished_suffix = ".unfinished";

/// Finds the cells of files, folders, lists of files and cooler URIs ("a.scool::/cells/x"). Formats
/// are told by content. A bad input is recorded and does not stop the others.
[[nodiscard]] Catalog find_cells(const std::vector<std::string>& inputs, const ImportOptions& options,
                                 const Job& job);

[[nodiscard]] std::vector<std::string> names_of(const std::vector<CellEntry>& cells);

}  // namespace hiclens
