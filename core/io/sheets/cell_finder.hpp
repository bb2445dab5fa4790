#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace hiclens {

/// Finds a cell by the name that a sheet gives it.
class CellFinder {
 public:
  struct Match {
    /// Empty if no cell, or more than one, has that name.
    std::string cell;
    /// The name is only some words of the cell's.
    bool is_part = false;
  };

  explicit CellFinder(std::vector<std::string> cells);

  /// Folders, file suffixes and letter case do not matter. A name may also be whole words of a single cell's,
  /// as P1-A1 is of GSM1_P1-A1_contacts.
  [[nodiscard]] Match find(const std::string& name) const;

 private:
  [[nodiscard]] std::string find_as_part(const std::string& name) const;

  std::vector<std::string> cells_;
  std::unordered_set<std::string> exact_;
  std::unordered_map<std::string, std::string> loose_;
  /// Each cell's words, with a space before and after each.
  std::vector<std::string> words_;
  std::unordered_map<std::string, std::vector<std::size_t>> cells_with_word_;
};

}  // namespace hiclens
