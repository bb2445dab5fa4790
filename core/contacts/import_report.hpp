#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace hiclens {

/// What became of a file's contacts on import.
struct ImportReport {
  /// Contacts left out, by reason.
  std::map<std::string, double> dropped;
  /// For a table: its rows, and the sum of its count column if it has one.
  std::optional<double> rows;
  std::optional<double> count_sum;
  /// How the columns and coordinates were taken, in plain words.
  std::string layout;
  std::vector<std::string> notes;
  bool numbers_bins_from_one = false;

  [[nodiscard]] double dropped_total() const;
  /// Adds another cell's figures.
  void add(const ImportReport& other);
  /// Rows read, contacts dropped and notes, a sentence each.
  [[nodiscard]] std::vector<std::string> describe() const;
};

}  // namespace hiclens
