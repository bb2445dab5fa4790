#include "numerics/algebra.hpp"

#include "base/module.hpp"
#include "numerics/dense_algebra.hpp"

namespace hiclens {
namespace {

/// A part of this many rows stays in a core's cache, and is short enough to cancel after.
constexpr Eigen::Index gram_part_rows = 320;

const DenseAlgebra& blas() { return from_module<DenseAlgebra>(Module::blas, "hiclens_dense_algebra"); }

}  // namespace

Matrix product(const Matrix& left, const Matrix& right) { return blas().product(left, right); }

Matrix cross_product(const Matrix& left, const Matrix& right) { return blas().cross_product(left, right); }

Matrix gram_matrix(const Matrix& values) { return blas().gram_matrix(values); }

Matrix gram_matrix(const Matrix& values, std::span<const double> weights, const Job& job) {
  Matrix sum = Matrix::Zero(values.cols(), values.cols());
  job.quiet().pipeline((values.rows() + gram_part_rows - 1) / gram_part_rows,
                       [&](std::size_t part) {
                         const Eigen::Index first = static_cast<Eigen::Index>(part) * gram_part_rows;
                         const Eigen::Index rows = std::min(gram_part_rows, values.rows() - first);
                         const Vector roots = as_vector(weights).segment(first, rows).cwiseSqrt();
                         return gram_matrix(roots.asDiagonal() * values.middleRows(first, rows));
                       },
                       [&](const Matrix& part) { sum += part; });
  return sum;
}

Eigenpairs eigenpairs(const Matrix& symmetric) { return blas().eigenpairs(symmetric); }

std::optional<Vector> cholesky_solve(const Matrix& symmetric, const Vector& target) {
  return blas().cholesky_solve(symmetric, target);
}

}  // namespace hiclens
