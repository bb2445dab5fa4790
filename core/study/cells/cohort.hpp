#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/cache.hpp"
#include "contacts/cell_stack.hpp"
#include "io/cells/catalog.hpp"

namespace hiclens {

/// The cells that a method over many may draw on. None is read until it is needed.
class Cohort {
 public:
  /// `labels` by cell name; they are used only to impute within labels. `reading`: how the cells' files were
  /// read.
  explicit Cohort(std::vector<CellEntry> cells, std::map<std::string, std::string> labels = {},
                  ImportOptions reading = {});

  [[nodiscard]] const std::vector<CellEntry>& cells() const { return cells_; }
  [[nodiscard]] const ImportOptions& reading() const { return reading_; }
  /// Never used for other contents, so it can stand for them in caches.
  [[nodiscard]] std::uint64_t id() const { return id_; }
  /// Changes with its cells' names, files and settings, and with `labels` their labels.
  [[nodiscard]] std::string fingerprint(bool labels) const;

  /// The first that can be read.
  [[nodiscard]] SourcePtr first_cell(const Job& job) const;

  [[nodiscard]] bool has_labels() const { return !labels_.empty(); }
  /// Empty for a cell without one.
  [[nodiscard]] std::string label_of(const std::string& cell) const;

  /// A cell's place among all cells or, with `label`, among those that have it. Nothing if it is none of
  /// them.
  [[nodiscard]] std::optional<std::size_t> number_of(const std::string& cell,
                                                     const std::optional<std::string>& label) const;
  /// Those cells, read at that resolution.
  [[nodiscard]] std::shared_ptr<const CellStack> stack(Bp resolution, const std::optional<std::string>& label,
                                                       const Job& job) const;

 private:
  std::vector<CellEntry> cells_;
  std::map<std::string, std::string> labels_;
  ImportOptions reading_;
  /// Among all, and among those with the same label.
  std::map<std::string, std::array<std::size_t, 2>> numbers_;
  std::uint64_t id_;
  mutable Cache<std::pair<Bp, std::optional<std::string>>, CellStack> stacks_{std::size_t{16} << 20};
};

using CohortPtr = std::shared_ptr<const Cohort>;

/// A cell that is in memory.
[[nodiscard]] CellEntry entry_of_map(const std::string& name, const MapPtr& map);

}  // namespace hiclens
