#include "base/algebra.hpp"
#include "base/random.hpp"
#include "base/torch/tensors.hpp"

namespace hiclens::neural {
namespace {

constexpr std::int64_t spare_components = 12;
constexpr int subspace_rounds = 3;

Matrix multiplied(const Tensor& left, const Tensor& right) {
  use_one_thread();
  Matrix result(left.size(0), right.size(1));
  Tensor out = view_of(result);
  at::mm_out(out, left, right);
  return result;
}

/// Orthonormal columns that span the leading `width` components of the rows of `centred`.
Tensor leading_subspace(const Tensor& centred, std::int64_t width) {
  Random random(0);
  std::vector<float> start(centred.size(0) * width);
  for (float& value : start) value = static_cast<float>(uniform(random, -1, 1));
  Tensor basis = view_of(start, {-1, width});
  for (int round = 0; round < subspace_rounds; ++round) {
    basis = std::get<0>(at::linalg_qr(centred.mm(centred.t().mm(basis))));
  }
  return basis;
}

class TorchAlgebra final : public Algebra {
 public:
  [[nodiscard]] Matrix product(const Matrix& left, const Matrix& right) const override {
    return multiplied(view_of(left), view_of(right));
  }

  [[nodiscard]] Matrix gram(const Matrix& matrix) const override {
    return multiplied(view_of(matrix).t(), view_of(matrix));
  }

  [[nodiscard]] std::vector<double> solve(const Matrix& matrix, std::span<const double> target) const override {
    use_one_thread();
    return values_of<double>(std::get<0>(at::linalg_lstsq(view_of(matrix), view_of(target).unsqueeze(1), 1e-12, "gelsd")));
  }

  [[nodiscard]] Matrix principal_components(std::span<const float> values, std::ptrdiff_t rows, std::ptrdiff_t count) const override {
    use_one_thread();
    if (values.empty()) return {rows, 0};
    const Tensor data = view_of(values, {rows, -1});
    const Tensor centred = data - data.mean(0, true);
    const bool exact = rows <= 8 * (count + spare_components);
    const Tensor basis = exact ? Tensor() : leading_subspace(centred, count + spare_components);
    const Tensor small = exact ? centred : basis.t().mm(centred);
    const auto [variances, directions] = at::linalg_eigh(small.mm(small.t()).to(at::kDouble));
    Matrix scores(rows, std::min({count, rows, data.size(1)}));
    const Tensor leading = (directions * variances.clamp_min(0).sqrt()).flip(1).narrow(1, 0, scores.columns);
    view_of(scores).copy_(exact ? leading : basis.to(at::kDouble).mm(leading));
    return scores;
  }
};

}  // namespace

}  // namespace hiclens::neural

extern "C" [[gnu::visibility("default")]] const hiclens::Algebra* hiclens_algebra() {
  static const hiclens::neural::TorchAlgebra algebra;
  return &algebra;
}
