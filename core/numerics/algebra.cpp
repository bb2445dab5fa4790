#include "numerics/algebra.hpp"

#include <Eigen/Cholesky>
#include <stdexcept>
#include <vector>

#include "base/platform.hpp"

namespace hiclens {
namespace {

/// A part of this many rows stays in a core's cache, and is short enough to cancel after.
constexpr Eigen::Index gram_part_rows = 320;

void keep_to_this_thread() {
  [[maybe_unused]] thread_local const bool done = [] {
    use_one_blas_thread();
    return true;
  }();
}

}  // namespace

// Eigen's binding to LAPACK has only the QR method, which takes five times as long as this one.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void dsyevd_(const char* wanted, const char* triangle, const int* size, double* matrix,
                        const int* stride, double* values, double* work, const int* work_size, int* indexes,
                        const int* indexes_size, int* failure);

Matrix product(const Matrix& left, const Matrix& right) {
  keep_to_this_thread();
  return left * right;
}

Matrix cross_product(const Matrix& left, const Matrix& right) {
  keep_to_this_thread();
  return left.transpose() * right;
}

Matrix gram_matrix(const Matrix& values) {
  keep_to_this_thread();
  Matrix gram = Matrix::Zero(values.cols(), values.cols());
  gram.selfadjointView<Eigen::Lower>().rankUpdate(values.transpose());
  return gram.selfadjointView<Eigen::Lower>();
}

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

Eigenpairs eigenpairs(const Matrix& symmetric) {
  keep_to_this_thread();
  const auto size = static_cast<int>(symmetric.rows());
  if (size == 0) return {};
  Eigen::MatrixXd vectors = symmetric;
  Vector values(size);
  // The room that LAPACK's manual asks for.
  const int work_size = 1 + (70 * size) + (2 * size * size);
  const int indexes_size = 3 + (5 * size);
  Vector work(work_size);
  std::vector<int> indexes(indexes_size);
  int failure = 0;
  dsyevd_("V", "L", &size, vectors.data(), &size, values.data(), work.data(), &work_size, indexes.data(),
          &indexes_size, &failure);
  if (failure != 0) throw std::runtime_error("the eigenvalues did not converge");
  Eigenpairs pairs{values.reverse(), vectors.rowwise().reverse()};
  // A vector's sign is LAPACK's choice. With its largest entry positive, plots look alike everywhere.
  for (auto vector : pairs.vectors.colwise()) {
    if (vector.maxCoeff() < -vector.minCoeff()) vector = -vector;
  }
  return pairs;
}

std::optional<Vector> cholesky_solve(const Matrix& symmetric, const Vector& target) {
  keep_to_this_thread();
  const Eigen::LLT<Matrix> factor(symmetric);
  if (factor.info() != Eigen::Success) return std::nullopt;
  return factor.solve(target);
}

}  // namespace hiclens
