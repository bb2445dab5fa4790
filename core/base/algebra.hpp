#pragma once

#include <span>
#include <vector>

#include "base/job.hpp"
#include "base/matrix.hpp"
#include "base/torch_module.hpp"

namespace hiclens {

/// Of a symmetric matrix, largest first. The vectors are the columns.
struct Eigenpairs {
  std::vector<double> values;
  Matrix vectors;
};

/// Dense linear algebra on the calling thread, by the BLAS and LAPACK that come with LibTorch.
class Algebra {
 public:
  virtual ~Algebra() = default;

  [[nodiscard]] virtual Matrix product(const Matrix& left, const Matrix& right) const = 0;

  /// The products of the columns, with each row counted by its weight. On the job's threads.
  [[nodiscard]] virtual Matrix gram(const Matrix& values, std::span<const double> weights,
                                    const Job& job) const = 0;
  /// The transpose of `left` times `right`.
  [[nodiscard]] virtual Matrix cross_product(const Matrix& left, const Matrix& right) const = 0;
  [[nodiscard]] virtual Eigenpairs eigenpairs(const Matrix& symmetric) const = 0;
  /// Empty unless `symmetric` is positive definite.
  [[nodiscard]] virtual std::vector<double> solve(const Matrix& symmetric,
                                                  std::span<const double> target) const = 0;
};

[[nodiscard]] inline const Algebra& algebra() { return from_torch_module<Algebra>("hiclens_algebra"); }

}  // namespace hiclens
