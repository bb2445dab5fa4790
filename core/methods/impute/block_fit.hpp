#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "methods/impute/count_table.hpp"
#include "methods/method.hpp"

namespace hiclens {

/// A method over many cells that sees one block's table at a time.
struct TableImputer {
  /// For each table, the imputed counts in its shape. Every table has at least two columns.
  std::function<std::vector<Matrix>(std::span<const CountTable* const> tables, const Job& job)> impute;
  /// Blocks are handed over together up to this many pairs times cells.
  double batch_entries = 0;
  std::function<std::string()> device = [] { return "CPU"; };
};

/// For a method that takes one table.
[[nodiscard]] TableImputer one_by_one(std::function<Matrix(const CountTable& table, const Job& job)> impute);

/// `method` as one over many cells, with the parameters that all of those share: the block size,
/// trans, and the value below which an observed zero is structural.
[[nodiscard]] Method with_blocks(Method method, double threshold = 0.5);

/// Blocks are imputed when they are first needed, and their results kept on disk.
[[nodiscard]] FitPtr block_fit(const MethodSettings& settings, TableImputer imputer);

}  // namespace hiclens
