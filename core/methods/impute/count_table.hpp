#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "contacts/cell_stack.hpp"
#include "numerics/matrix.hpp"

namespace hiclens {

/// Pairs of bins that are imputed together: those of a rectangle that lie above the diagonal and within a
/// reach.
class PairBlock {
 public:
  PairBlock(BinRange rows, BinRange columns, BinCount reach);

  [[nodiscard]] BinRange rows() const { return rows_; }
  [[nodiscard]] BinRange columns() const { return columns_; }
  [[nodiscard]] BinRange columns_of(Bin row) const { return columns_.within({row + 1, row + reach_}); }
  /// Pairs are numbered row by row. `row` may be one past the last.
  [[nodiscard]] std::size_t first_pair(Bin row) const { return firsts_[row - rows_.begin]; }
  [[nodiscard]] std::size_t size() const { return firsts_.back(); }

 private:
  BinRange rows_;
  BinRange columns_;
  BinCount reach_;
  std::vector<std::size_t> firsts_{0};
};

/// The CUT step: segments of `size` bins, the last moved back to fit, and a block for each two of
/// them that has pairs within the reach. A size of 0 gives one block.
[[nodiscard]] std::vector<PairBlock> cut_into_blocks(BinRange bins, BinCount size, BinCount reach);

/// A block's counts, with a column for each cell that has any and one row for all pairs that are
/// alike in every cell. In sparse cells most are.
struct CountTable {
  static constexpr double most_entries = 2e8;

  Matrix counts;
  /// How many pairs each row stands for.
  std::vector<double> weights;
  /// Each row's value in the bulk map; empty without one.
  std::vector<double> bulk;
  /// Each column's sum over the pairs.
  std::vector<double> totals;

  [[nodiscard]] double pairs() const { return std::reduce(weights.begin(), weights.end()); }
};

struct BlockTable {
  CountTable table;
  std::vector<std::uint32_t> row_of_pair;
  /// -1 for a cell without contacts in the block.
  std::vector<int> column_of_cell;
};

/// `bulk` may be null.
[[nodiscard]] BlockTable tabulate(const CellStack& cells, const ContactMap* bulk, const PairBlock& block,
                                  const Job& job);

}  // namespace hiclens
