#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "methods/impute/completion.hpp"
#include "methods/torch/tensors.hpp"

namespace hiclens::neural {

/// Tables padded to one shape, [table][row][cell], and cut into shards of rows that threads work on
/// side by side. A row that stands for w pairs is scaled by the root of w, so that norms and
/// products of columns come out as those over all pairs.
class TableBatch {
 public:
  struct Shard {
    /// Unscaled, and the roots [table][row][1].
    Tensor counts;
    Tensor roots;
    /// [table][row][1]; undefined without a bulk map.
    Tensor bulk;
    /// A method's own.
    std::array<Tensor, 6> state;
  };

  TableBatch(CountTables tables, Device device, const Job& job);

  [[nodiscard]] std::size_t size() const { return tables_.size(); }
  [[nodiscard]] const CountTable& table(std::size_t at) const { return *tables_[at]; }
  /// [table][1][1] of `value(at)`.
  [[nodiscard]] Tensor each(const std::function<double(std::size_t)>& value) const;
  /// [table][1][cell] of `value(table, the cell's total)`, and `padding` beyond a table's cells.
  [[nodiscard]] Tensor each_cell(const std::function<double(std::size_t, double)>& value,
                                 double padding) const;

  /// Calls `work` on each shard, and sums what it returns.
  std::vector<Tensor> sum(const std::function<std::vector<Tensor>(Shard&)>& work);

  [[nodiscard]] bool is_finished(std::size_t at) const { return results_[at].size() > 0; }
  [[nodiscard]] bool all_finished() const;
  /// Takes the result of the tables for which `done` holds, unless they have one, from `unscaled(shard)`.
  void finish(const std::function<bool(std::size_t)>& done,
              const std::function<Tensor(const Shard&)>& unscaled);
  [[nodiscard]] std::vector<Matrix> results() && { return std::move(results_); }

 private:
  CountTables tables_;
  at::Device device_;
  const Job& job_;
  std::int64_t cells_ = 0;
  std::int64_t shard_rows_ = 0;
  std::vector<Shard> shards_;
  std::vector<Matrix> results_;
};

/// One number for each table.
[[nodiscard]] inline Tensor sum_of(const Tensor& values) { return values.sum({1, 2}); }
[[nodiscard]] inline Tensor squares_of(const Tensor& values) {
  return at::linalg_vector_norm(values, 2, at::IntArrayRef{1, 2}).square();
}

/// The matrix by which to multiply one with that Gram matrix to lower its singular values by
/// `threshold`. With `spare_single`, a lone value above it is kept whole, as scRMD does.
[[nodiscard]] Tensor shrinking(const Tensor& gram, const Tensor& threshold, bool spare_single = false);

}  // namespace hiclens::neural
