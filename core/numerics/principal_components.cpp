#include "numerics/principal_components.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "numerics/algebra.hpp"

namespace hiclens {
namespace {

constexpr std::size_t spare_components = 12;
constexpr int rounds = 10;
/// A full decomposition of more takes too long to cancel.
constexpr std::ptrdiff_t most_exact_items = 1000;
constexpr std::size_t items_per_chunk = 32;

/// Columns that are dependent on the others become zero.
Matrix orthonormalised(const Matrix& matrix) {
  const auto [sizes, vectors] = eigenpairs(gram_matrix(matrix));
  const Vector scales = (sizes.array() > 1e-13 * sizes[0]).select(sizes.array().rsqrt(), 0);
  return product(matrix, vectors * scales.asDiagonal());
}

void centre_columns(Matrix& matrix) { matrix.rowwise() -= matrix.colwise().mean().eval(); }

void centre_gram(Matrix& gram) {
  centre_columns(gram);
  gram.colwise() -= gram.rowwise().mean().eval();
}

}  // namespace

Matrix first_columns(const Matrix& matrix, std::ptrdiff_t count) {
  return matrix.leftCols(std::min(count, matrix.cols()));
}

Components components_of_gram(Matrix gram) {
  centre_gram(gram);
  const auto [values, vectors] = eigenpairs(gram);
  const Vector variances = values.cwiseMax(0);
  return {vectors * variances.cwiseSqrt().asDiagonal(), variances};
}

Matrix leading_scores_of_gram(Matrix gram, std::ptrdiff_t count, const Job& job) {
  if (gram.rows() <= most_exact_items)
    return first_columns(components_of_gram(std::move(gram)).scores, count);
  centre_gram(gram);
  const auto copy_row = [&](std::size_t row, std::span<double> to) {
    std::ranges::copy(row_of(gram, row), to.begin());
  };
  // The Gram matrix has the items' components, with their variances squared.
  const auto [scores, squares] = streamed_components(gram.rows(), gram.cols(), copy_row, count, job.quiet());
  return scores * squares.array().pow(0.25).max(1e-300).inverse().matrix().asDiagonal();
}

Components streamed_components(std::size_t items, std::size_t features,
                               const std::function<void(std::size_t, std::span<double>)>& fill,
                               std::size_t count, const Job& job) {
  const std::size_t chunks = (items + items_per_chunk - 1) / items_per_chunk;
  const auto chunk = [&](std::size_t at) {
    Matrix rows(std::min(items_per_chunk, items - (at * items_per_chunk)), features);
    for (std::ptrdiff_t row = 0; row < rows.rows(); ++row)
      fill((at * items_per_chunk) + row, row_of(rows, row));
    return rows;
  };
  Matrix basis(features, std::min({count + spare_components, items, features}));
  for (Random random(0); double& value : entries_of(basis)) value = uniform(random, -1, 1);
  Matrix scores(items, basis.cols());
  // The mean is not taken out of the features; it takes up one of the spare components.
  for (int round = 0; round <= rounds; ++round) {
    Matrix next = Matrix::Zero(features, basis.cols());
    job.part(round / (rounds + 1.0), (round + 1) / (rounds + 1.0))
        .pipeline(
            chunks,
            [&](std::size_t at) {
              const Matrix rows = chunk(at);
              const Matrix own = product(rows, basis);
              scores.middleRows(at * items_per_chunk, own.rows()) = own;
              return round < rounds ? cross_product(rows, own) : Matrix();
            },
            [&](const Matrix& part) {
              if (round < rounds) next += part;
            });
    if (round < rounds) basis = orthonormalised(next);
  }
  centre_columns(scores);
  const auto [variances, turn] = eigenpairs(gram_matrix(scores));
  const Matrix kept = first_columns(turn, count);
  return {product(scores, kept), variances.head(kept.cols()).cwiseMax(0)};
}

}  // namespace hiclens
