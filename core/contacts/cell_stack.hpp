#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/spill_file.hpp"
#include "contacts/contact_map.hpp"

namespace hiclens {

/// Many cells on one set of bins. They are read once and kept on disk, so that any rows of any cell
/// come quickly and memory does not grow with their contacts.
class CellStack {
 public:
  using Load = std::function<MapPtr(std::size_t cell, const Job& job)>;

  /// A cell that cannot be read, or does not fit the bins of those before it, stays empty.
  /// Refuses if none can be read.
  CellStack(std::size_t cells, const Load& load, const Job& job);

  [[nodiscard]] const Bins& bins() const { return bins_.value(); }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  /// Why a cell is left empty; empty if it is not.
  [[nodiscard]] const std::string& problem(std::size_t cell) const { return cells_[cell].problem; }
  /// Off-diagonal contacts.
  [[nodiscard]] double depth(std::size_t cell) const { return cells_[cell].depth; }

  [[nodiscard]] MapPtr map(std::size_t cell) const;
  /// What to add to a bin of `own`, on that chromosome, to get the stack's.
  [[nodiscard]] Bin shift_from(const Bins& own, int chromosome) const;
  [[nodiscard]] std::size_t bytes() const { return size() * (64 + (bins().size() / 16)); }

 private:
  class StackedMap;

  struct Cell {
    std::uint64_t place = 0;
    /// The first pixel of each run of rows, and then their number.
    std::vector<std::uint32_t> starts{0};
    double depth = 0;
    std::string problem;
  };

  struct Store {
    std::vector<Cell> cells;
    SpillFile file;
  };

  void add(const MapPtr& map, Cell& cell, const Job& job);

  std::optional<Bins> bins_;
  /// Shared with the maps, which may outlive the stack.
  std::shared_ptr<Store> store_ = std::make_shared<Store>();
  std::vector<Cell>& cells_ = store_->cells;
};

}  // namespace hiclens
