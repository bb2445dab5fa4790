#pragma once

#include <span>
#include <vector>

#include "base/matrix.hpp"
#include "base/torch_module.hpp"

namespace hiclens {

/// Dense linear algebra on the calling thread, by the BLAS and LAPACK that come with LibTorch.
class Algebra {
 public:
  virtual ~Algebra() = default;

  [[nodiscard]] virtual Matrix product(const Matrix& left, const Matrix& right) const = 0;
  /// The product of the transpose of `matrix` with itself.
  [[nodiscard]] virtual Matrix gram(const Matrix& matrix) const = 0;
  /// The least-squares solution of `matrix` x = `target`.
  [[nodiscard]] virtual std::vector<double> solve(const Matrix& matrix, std::span<const double> target) const = 0;
  /// The rows' scores on the first `count` principal components, or on as many as there are. Exact
  /// for small matrices; otherwise by seeded subspace iteration, in time linear in the rows.
  [[nodiscard]] virtual Matrix principal_components(std::span<const float> values, std::ptrdiff_t rows, std::ptrdiff_t count) const = 0;
};

[[nodiscard]] inline const Algebra& algebra() { return from_torch_module<Algebra>("hiclens_algebra"); }

}  // namespace hiclens
