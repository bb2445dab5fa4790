#include "methods/impute/magic.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "numerics/algebra.hpp"
#include "numerics/principal_components.hpp"
#include "numerics/sparse_product.hpp"

namespace hiclens {
namespace {

constexpr std::ptrdiff_t most_components = 100;
constexpr double least_affinity = 1e-4;

/// Between cells, each scaled to a total of 1.
Matrix distances_of(const CountTable& table, const Job& job) {
  const std::ptrdiff_t cells = table.counts.cols();
  const Vector inverse_totals = as_vector(table.totals).cwiseInverse();
  const Matrix gram = inverse_totals.asDiagonal() * gram_matrix(table.counts, table.weights, job) *
                      inverse_totals.asDiagonal();
  const bool reduced = cells > most_components && table.pairs() > most_components;
  const Matrix scores = reduced ? leading_scores_of_gram(gram, most_components, job) : Matrix();
  Matrix distances = Matrix::Zero(cells, cells);
  for (std::ptrdiff_t a = 0; a < cells; ++a) {
    for (std::ptrdiff_t b = 0; b < a; ++b) {
      const double squared =
          reduced ? squared_distance(scores, a, b) : gram(a, a) + gram(b, b) - (2 * gram(a, b));
      distances(a, b) = distances(b, a) = std::sqrt(std::max(squared, 0.0));
    }
  }
  return distances;
}

Matrix diffusion_operator(const Matrix& distances, const MagicSettings& settings) {
  const std::ptrdiff_t cells = distances.rows();
  Matrix kernel = Matrix::Zero(cells, cells);
  std::vector<std::ptrdiff_t> order(cells);
  for (std::ptrdiff_t cell = 0; cell < cells; ++cell) {
    std::iota(order.begin(), order.end(), 0);
    const std::ptrdiff_t kept = std::min<std::ptrdiff_t>(3 * settings.neighbours, cells - 1) + 1;
    std::ranges::partial_sort(order, order.begin() + kept, {}, [&](std::ptrdiff_t other) {
      return std::pair(other == cell ? -1 : distances(cell, other), other);
    });
    const double width =
        std::max(distances(cell, order[std::min<std::ptrdiff_t>(settings.neighbours, cells - 2)]), 1e-300);
    for (const std::ptrdiff_t other : std::span(order).first(kept)) {
      const double affinity = std::exp(-std::pow(distances(cell, other) / width, settings.decay));
      if (affinity < least_affinity) continue;
      kernel(cell, other) += affinity;
      kernel(other, cell) += affinity;
    }
  }
  return kernel.rowwise().sum().cwiseInverse().asDiagonal() * kernel;
}

Matrix mean_over_cells(const CountTable& table, const Job& /*job*/) {
  const auto totals = as_vector(table.totals);
  const Vector shares = table.counts.rowwise().sum() / totals.sum();
  return shares * totals.transpose();
}

}  // namespace

Matrix magic(const CountTable& table, const MagicSettings& settings, const Job& job) {
  const Matrix step = diffusion_operator(distances_of(table, job), settings);
  Matrix walk = step;
  for (int taken = 1; taken < settings.steps; ++taken) walk = sparse_product(step, walk, job);
  // Scaling each cell to one depth and back again is folded into the small matrix.
  const auto totals = as_vector(table.totals);
  const Matrix mixing = totals.cwiseInverse().asDiagonal() * walk.transpose() * totals.asDiagonal();
  return sparse_product(table.counts, mixing, job);
}

Method magic_method() {
  return with_blocks(
      {.name = "magic",
       .label = "MAGIC",
       .summary = "Diffusion between similar cells (van Dijk et al. 2018). It makes cells much alike.",
       .parameters = {{"neighbours", "Neighbours", "The kernel's width is the distance to this neighbour.", 5,
                       1, 100, Parameter::Kind::whole},
                      {"decay", "Decay", "The kernel's power; 2 is a Gaussian.", 1, 0.5, 40},
                      {"steps", "Steps", "How many steps are taken.", 3, 1, 20, Parameter::Kind::whole}},
       .cost = 6,
       .prepare = [](const MethodSettings& settings, const Job& /*job*/) {
         const ParameterValues& values = settings.parameters;
         const MagicSettings own{static_cast<int>(values.at("neighbours")), values.at("decay"),
                                 static_cast<int>(values.at("steps"))};
         return block_fit(settings, one_by_one([own](const CountTable& table, const Job& job) {
                            return magic(table, own, job);
                          }));
       }});
}

Method mean_method() {
  return with_blocks({.name = "mean",
                      .label = "Mean of cells",
                      .summary = "Every cell becomes the mean of all, at its own depth. A baseline: nothing "
                                 "of the single cell is left.",
                      .cost = 5,
                      .prepare = [](const MethodSettings& settings, const Job& /*job*/) {
                        return block_fit(settings, one_by_one(mean_over_cells));
                      }});
}

}  // namespace hiclens
