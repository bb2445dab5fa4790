#include "numerics/eigenvectors.hpp"

#include "base/random.hpp"
#include "numerics/algebra.hpp"

namespace hiclens {
namespace {

/// Enough to part eigenvalues that differ by a percent.
constexpr Eigen::Index lanczos_steps = 60;
constexpr double negligible = 1e-9;

/// A matrix on a small basis that holds its extreme eigenvectors.
struct KrylovProjection {
  /// A row for each vector.
  Matrix basis;
  Matrix tridiagonal;
};

KrylovProjection lanczos(std::span<const double> values, Eigen::Index size, const Job& job) {
  const Eigen::Map<const Matrix> matrix(values.data(), size, size);
  const Eigen::Index most_steps = std::min(size, lanczos_steps);
  Matrix basis(most_steps, size);
  Matrix tridiagonal = Matrix::Zero(most_steps, most_steps);
  Vector next(size);
  for (Random random = random_stream(0, 0); double& value : next) value = uniform(random, -1, 1);
  Eigen::Index step = 0;
  const auto orthogonalise = [&] {
    for (Eigen::Index earlier = 0; earlier < step; ++earlier)
      next -= basis.row(earlier).dot(next) * basis.row(earlier).transpose();
  };
  for (; step < most_steps; ++step) {
    job.check();
    orthogonalise();
    const double length = next.norm();
    if (length < negligible) break;
    orthogonalise();  // again, or rounding errors grow
    basis.row(step) = next.normalized();
    if (step > 0) tridiagonal(step, step - 1) = tridiagonal(step - 1, step) = length;
    for (Eigen::Index row = 0; row < size; ++row) next[row] = matrix.row(row).dot(basis.row(step));
    tridiagonal(step, step) = basis.row(step).dot(next);
  }
  return {basis.topRows(step), tridiagonal.topLeftCorner(step, step)};
}

}  // namespace

std::vector<Eigenpair> leading_eigenpairs(std::span<const double> matrix, std::size_t size, std::size_t count,
                                          EigenOrder order, const Job& job) {
  const KrylovProjection projection = lanczos(matrix, static_cast<Eigen::Index>(size), job);
  const Eigenpairs small = eigenpairs(projection.tridiagonal);
  const Matrix vectors = cross_product(small.vectors, projection.basis);
  const auto rank = [order](const Eigenpair& pair) {
    return order == EigenOrder::highest ? pair.value : std::abs(pair.value);
  };
  std::vector<Eigenpair> pairs;
  pairs.reserve(small.values.size());
  for (Eigen::Index at = 0; at < small.values.size(); ++at)
    pairs.push_back({small.values[at], {vectors.row(at).begin(), vectors.row(at).end()}});
  std::erase_if(pairs, [&](const Eigenpair& pair) { return rank(pair) < negligible; });
  std::ranges::stable_sort(pairs, std::greater(), rank);
  pairs.resize(std::min(count, pairs.size()));
  return pairs;
}

}  // namespace hiclens
