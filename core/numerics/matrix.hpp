#pragma once

#include <Eigen/Core>
#include <span>

namespace hiclens {

/// Row by row, since a row is mostly one cell or one pixel.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;

/// All its entries, row by row.
[[nodiscard]] inline std::span<double> entries_of(Matrix& matrix) {
  return {matrix.data(), static_cast<std::size_t>(matrix.size())};
}
[[nodiscard]] inline std::span<const double> entries_of(const Matrix& matrix) {
  return {matrix.data(), static_cast<std::size_t>(matrix.size())};
}
[[nodiscard]] inline std::span<double> row_of(Matrix& matrix, Eigen::Index row) {
  return entries_of(matrix).subspan(row * matrix.cols(), matrix.cols());
}
[[nodiscard]] inline std::span<const double> row_of(const Matrix& matrix, Eigen::Index row) {
  return entries_of(matrix).subspan(row * matrix.cols(), matrix.cols());
}

/// Shares the memory of `values`.
[[nodiscard]] inline Eigen::Map<const Vector> as_vector(std::span<const double> values) {
  return {values.data(), std::ssize(values)};
}

[[nodiscard]] inline double squared_distance(const Matrix& points, Eigen::Index first, Eigen::Index second) {
  return (points.row(first) - points.row(second)).squaredNorm();
}

}  // namespace hiclens
