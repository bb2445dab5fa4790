#pragma once

// Large products and decompositions. They use BLAS and LAPACK, which pick the processor's widest
// instructions, on the calling thread.

#include <optional>
#include <span>

#include "base/job.hpp"
#include "numerics/matrix.hpp"

namespace hiclens {

/// Of a symmetric matrix, largest first. The vectors are the columns.
struct Eigenpairs {
  Vector values;
  Matrix vectors;
};

[[nodiscard]] Matrix product(const Matrix& left, const Matrix& right);
/// The transpose of `left` times `right`.
[[nodiscard]] Matrix cross_product(const Matrix& left, const Matrix& right);
/// The products of its columns with each other.
[[nodiscard]] Matrix gram_matrix(const Matrix& values);
/// The same with each row counted by its weight, on the job's threads.
[[nodiscard]] Matrix gram_matrix(const Matrix& values, std::span<const double> weights, const Job& job);
[[nodiscard]] Eigenpairs eigenpairs(const Matrix& symmetric);
/// Nothing unless `symmetric` is positive definite.
[[nodiscard]] std::optional<Vector> cholesky_solve(const Matrix& symmetric, const Vector& target);

}  // namespace hiclens
