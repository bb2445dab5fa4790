#include "base/algebra.hpp"
#include "base/torch/tensors.hpp"

namespace hiclens::neural {
namespace {

Matrix multiplied(const Tensor& left, const Tensor& right) {
  use_one_thread();
  Matrix result(left.size(0), right.size(1));
  Tensor out = view_of(result);
  at::mm_out(out, left, right);
  return result;
}

/// A part of this many rows stays in a core's cache, and is short enough to cancel after.
constexpr std::int64_t part_rows = 320;

std::size_t parts_of(const Matrix& matrix) { return (matrix.rows + part_rows - 1) / part_rows; }

Tensor part_of(const Tensor& all, std::size_t part) {
  const auto first = static_cast<std::int64_t>(part) * part_rows;
  return all.slice(0, first, first + part_rows);
}

class TorchAlgebra final : public Algebra {
 public:
  [[nodiscard]] Matrix product(const Matrix& left, const Matrix& right) const override {
    return multiplied(view_of(left), view_of(right));
  }

  [[nodiscard]] Matrix gram(const Matrix& values, std::span<const double> weights,
                            const Job& job) const override {
    Matrix sum(values.columns, values.columns);
    job.quiet().pipeline(
        parts_of(values),
        [&](std::size_t part) {
          use_one_thread();
          const Tensor rows = part_of(view_of(values), part);
          const Tensor own = part_of(view_of(weights), part);
          return gram_of(own.eq(1).all().item<bool>() ? rows : rows * own.sqrt().unsqueeze(1));
        },
        [&](const Tensor& part) { view_of(sum).add_(part); });
    return sum;
  }

  [[nodiscard]] Matrix cross_product(const Matrix& left, const Matrix& right) const override {
    return multiplied(view_of(left).t(), view_of(right));
  }

  [[nodiscard]] Eigenpairs eigenpairs(const Matrix& symmetric) const override {
    use_one_thread();
    const auto [values, vectors] = at::linalg_eigh(view_of(symmetric));
    Eigenpairs pairs{values_of<double>(values.flip(0)), {symmetric.rows, symmetric.rows}};
    view_of(pairs.vectors).copy_(vectors.flip(1));
    return pairs;
  }

  [[nodiscard]] std::vector<double> solve(const Matrix& symmetric,
                                          std::span<const double> target) const override {
    use_one_thread();
    const auto [factor, failure] = at::linalg_cholesky_ex(view_of(symmetric));
    if (failure.item<int>() != 0) return {};
    return values_of<double>(at::cholesky_solve(view_of(target).unsqueeze(1), factor));
  }
};

}  // namespace

}  // namespace hiclens::neural

extern "C" [[gnu::visibility("default")]] const hiclens::Algebra* hiclens_algebra() {
  static const hiclens::neural::TorchAlgebra algebra;
  return &algebra;
}
