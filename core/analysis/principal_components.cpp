#include "analysis/principal_components.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/algebra.hpp"
#include "base/random.hpp"

namespace hiclens {
namespace {

constexpr std::size_t spare_components = 12;
constexpr int rounds = 10;
/// A full decomposition of more takes too long to cancel.
constexpr std::ptrdiff_t most_exact_items = 1000;
constexpr std::size_t items_per_chunk = 32;

/// Columns that are dependent on the others become zero.
Matrix orthonormalised(const Matrix& matrix) {
  Eigenpairs pairs = algebra().eigenpairs(algebra().cross_product(matrix, matrix));
  for (std::size_t at = 0; double& value : pairs.vectors.values) {
    const double size = pairs.values[at++ % pairs.values.size()];
    value *= size > 1e-13 * pairs.values.front() ? 1 / std::sqrt(size) : 0;
  }
  return algebra().product(matrix, pairs.vectors);
}

void centre_columns(Matrix& matrix) {
  std::vector<double> means(matrix.columns);
  for (std::size_t at = 0; const double value : matrix.values)
    means[at++ % means.size()] += value / static_cast<double>(matrix.rows);
  for (std::size_t at = 0; double& value : matrix.values) value -= means[at++ % means.size()];
}

void centre_gram(Matrix& gram) {
  centre_columns(gram);
  for (std::ptrdiff_t row = 0; row < gram.rows; ++row) {
    const double mean =
        std::reduce(gram.row(row).begin(), gram.row(row).end()) / static_cast<double>(gram.columns);
    for (double& value : gram.row(row)) value -= mean;
  }
}

}  // namespace

Matrix first_columns(const Matrix& matrix, std::ptrdiff_t count) {
  Matrix part(matrix.rows, std::min(count, matrix.columns));
  for (std::ptrdiff_t row = 0; row < part.rows; ++row)
    std::ranges::copy(matrix.row(row).first(part.columns), part.row(row).begin());
  return part;
}

Components components_of_gram(Matrix gram) {
  centre_gram(gram);
  auto [variances, scores] = algebra().eigenpairs(gram);
  for (double& variance : variances) variance = std::max(variance, 0.0);
  for (std::size_t at = 0; double& score : scores.values)
    score *= std::sqrt(variances[at++ % variances.size()]);
  return {std::move(scores), std::move(variances)};
}

Matrix leading_scores_of_gram(Matrix gram, std::ptrdiff_t count, const Job& job) {
  if (gram.rows <= most_exact_items) return first_columns(components_of_gram(std::move(gram)).scores, count);
  centre_gram(gram);
  const auto copy_row = [&](std::size_t row, std::span<double> to) {
    std::ranges::copy(gram.row(row), to.begin());
  };
  // The Gram matrix has the items' components, with their variances squared.
  auto [scores, squares] = streamed_components(gram.rows, gram.columns, copy_row, count, job.quiet());
  for (std::size_t at = 0; double& score : scores.values)
    score /= std::max(std::pow(squares[at++ % squares.size()], 0.25), 1e-300);
  return std::move(scores);
}

Components streamed_components(std::size_t items, std::size_t features,
                               const std::function<void(std::size_t, std::span<double>)>& fill,
                               std::size_t count, const Job& job) {
  const std::size_t chunks = (items + items_per_chunk - 1) / items_per_chunk;
  const auto chunk = [&](std::size_t at) {
    Matrix rows(std::min(items_per_chunk, items - (at * items_per_chunk)), features);
    for (std::ptrdiff_t row = 0; row < rows.rows; ++row) fill((at * items_per_chunk) + row, rows.row(row));
    return rows;
  };
  Matrix basis(features, std::min({count + spare_components, items, features}));
  for (Random random(0); double& value : basis.values) value = uniform(random, -1, 1);
  Matrix scores(items, basis.columns);
  // The mean is not taken out of the features; it takes up one of the spare components.
  for (int round = 0; round <= rounds; ++round) {
    Matrix next(features, basis.columns);
    job.part(round / (rounds + 1.0), (round + 1) / (rounds + 1.0))
        .pipeline(
            chunks,
            [&](std::size_t at) {
              const Matrix rows = chunk(at);
              const Matrix own = algebra().product(rows, basis);
              std::ranges::copy(own.values, scores.row(at * items_per_chunk).begin());
              return round < rounds ? algebra().cross_product(rows, own) : Matrix();
            },
            [&](const Matrix& part) {
              std::ranges::transform(part.values, next.values, next.values.begin(), std::plus());
            });
    if (round < rounds) basis = orthonormalised(next);
  }
  centre_columns(scores);
  auto [variances, turn] = algebra().eigenpairs(algebra().cross_product(scores, scores));
  variances.resize(std::min(count, variances.size()));
  for (double& variance : variances) variance = std::max(variance, 0.0);
  return {algebra().product(scores, first_columns(turn, count)), std::move(variances)};
}

}  // namespace hiclens
