#include <Eigen/Cholesky>
#include <stdexcept>
#include <vector>

#include "base/compiler.hpp"
#include "numerics/dense_algebra.hpp"

// Eigen's binding to LAPACK has only the QR method, which takes five times as long as this one.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void dsyevd_(const char* wanted, const char* triangle, const int* size, double* matrix,
                        const int* stride, double* values, double* work, const int* work_size, int* indexes,
                        const int* indexes_size, int* failure);

namespace hiclens {
namespace {

class BlasAlgebra final : public DenseAlgebra {
 public:
  [[nodiscard]] Matrix product(const Matrix& left, const Matrix& right) const override {
    return left * right;
  }

  [[nodiscard]] Matrix cross_product(const Matrix& left, const Matrix& right) const override {
    return left.transpose() * right;
  }

  [[nodiscard]] Matrix gram_matrix(const Matrix& values) const override {
    Matrix gram = Matrix::Zero(values.cols(), values.cols());
    gram.selfadjointView<Eigen::Lower>().rankUpdate(values.transpose());
    return gram.selfadjointView<Eigen::Lower>();
  }

  [[nodiscard]] Eigenpairs eigenpairs(const Matrix& symmetric) const override {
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

  [[nodiscard]] std::optional<Vector> cholesky_solve(const Matrix& symmetric,
                                                     const Vector& target) const override {
    const Eigen::LLT<Matrix> factor(symmetric);
    if (factor.info() != Eigen::Success) return std::nullopt;
    return factor.solve(target);
  }
};

}  // namespace
}  // namespace hiclens

HICLENS_EXPORT const hiclens::DenseAlgebra* hiclens_dense_algebra() {
  static const hiclens::BlasAlgebra algebra;
  return &algebra;
}
