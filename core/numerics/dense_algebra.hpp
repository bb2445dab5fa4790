#pragma once

#include "numerics/algebra.hpp"

namespace hiclens {

/// What algebra.hpp needs of BLAS and LAPACK. They are in a module that is loaded on first use: loading them
/// takes a fifth of a small command's time, and must follow prepare_process(), which keeps them to one
/// thread.
class DenseAlgebra {
 public:
  virtual ~DenseAlgebra() = default;

  [[nodiscard]] virtual Matrix product(const Matrix& left, const Matrix& right) const = 0;
  [[nodiscard]] virtual Matrix cross_product(const Matrix& left, const Matrix& right) const = 0;
  [[nodiscard]] virtual Matrix gram_matrix(const Matrix& values) const = 0;
  [[nodiscard]] virtual Eigenpairs eigenpairs(const Matrix& symmetric) const = 0;
  [[nodiscard]] virtual std::optional<Vector> cholesky_solve(const Matrix& symmetric,
                                                             const Vector& target) const = 0;
};

}  // namespace hiclens
