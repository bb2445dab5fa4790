#include "analysis/eigenvectors.hpp"

#include <cmath>

#include "base/random.hpp"
#include "base/vectorised.hpp"

namespace hiclens {
namespace {

using Vector = std::vector<double>;

/// Enough to part eigenvalues that differ by a percent.
constexpr std::size_t lanczos_steps = 60;
constexpr int most_iterations = 20'000;
constexpr double negligible = 1e-9;

HICLENS_VECTORISED double dot(std::span<const double> first, std::span<const double> second) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t at = 0; at < first.size(); ++at) sum += first[at] * second[at];
  return sum;
}

void add_scaled(Vector& sum, double factor, const Vector& vector) {
  for (std::size_t at = 0; at < sum.size(); ++at) sum[at] += factor * vector[at];
}

/// Takes the directions of `others` out of `vector`, scales it to length 1, and returns the length it had
/// left.
double orthonormalise(Vector& vector, const std::vector<Vector>& others) {
  for (const Vector& other : others) add_scaled(vector, -dot(vector, other), other);
  const double length = std::sqrt(dot(vector, vector));
  for (double& value : vector) value /= std::max(length, negligible);
  return length;
}

Vector random_vector(std::size_t size) {
  Random random = random_stream(0, 0);
  Vector vector(size);
  for (double& value : vector) value = uniform(random, -1, 1);
  return vector;
}

/// The matrix on a small basis that holds its extreme eigenvectors. There it is tridiagonal.
struct Projection {
  std::vector<Vector> basis;
  Vector diagonal;
  /// Between each basis vector and the one before it.
  Vector beside;

  Projection(std::span<const double> matrix, std::size_t size, const Job& job) {
    Vector next = random_vector(size);
    while (basis.size() < std::min(size, lanczos_steps)) {
      job.check();
      const double length = orthonormalise(next, basis);
      if (length < negligible) break;
      orthonormalise(next, basis);  // again, or rounding errors grow
      beside.push_back(basis.empty() ? 0 : length);
      const Vector& last = basis.emplace_back(next);
      for (std::size_t row = 0; row < size; ++row) next[row] = dot(last, matrix.subspan(row * size, size));
      diagonal.push_back(dot(next, last));
    }
  }

  [[nodiscard]] Vector times(const Vector& vector) const {
    Vector product(vector.size());
    for (std::size_t at = 0; at < vector.size(); ++at) {
      product[at] += diagonal[at] * vector[at];
      if (at == 0) continue;
      product[at] += beside[at] * vector[at - 1];
      product[at - 1] += beside[at] * vector[at];
    }
    return product;
  }

  /// By power iteration: of the square, or shifted so that no eigenvalue is negative.
  [[nodiscard]] Vector leading_beside(const std::vector<Vector>& found, EigenOrder order) const {
    const double shift = std::max(-std::ranges::min(diagonal), 0.0) + (2 * std::ranges::max(beside));
    Vector vector = random_vector(basis.size());
    orthonormalise(vector, found);
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      Vector next = times(vector);
      if (order == EigenOrder::highest) add_scaled(next, shift, vector);
      if (order == EigenOrder::largest_in_size) next = times(next);
      orthonormalise(next, found);
      std::swap(vector, next);
      if (dot(vector, next) > 1 - 1e-15) break;
    }
    return vector;
  }
};

}  // namespace

std::vector<Eigenpair> leading_eigenpairs(std::span<const double> matrix, std::size_t size, std::size_t count,
                                          EigenOrder order, const Job& job) {
  const Projection small(matrix, size, job);
  std::vector<Vector> found;
  std::vector<Eigenpair> pairs;
  while (found.size() < std::min(count, small.basis.size())) {
    const Vector& shares = found.emplace_back(small.leading_beside(found, order));
    const double value = dot(shares, small.times(shares));
    if ((order == EigenOrder::highest ? value : std::abs(value)) < negligible) break;
    Eigenpair& pair = pairs.emplace_back(value, Vector(size));
    for (std::size_t at = 0; at < shares.size(); ++at) add_scaled(pair.vector, shares[at], small.basis[at]);
  }
  return pairs;
}

}  // namespace hiclens
