#include "enhance/impute/magic.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/principal_components.hpp"
#include "analysis/sparse_product.hpp"
#include "base/algebra.hpp"

namespace hiclens {
namespace {

constexpr std::ptrdiff_t most_components = 100;
constexpr double least_affinity = 1e-4;

/// Between cells, each scaled to a total of 1.
Matrix distances_of(const CountTable& table, const Job& job) {
  const std::ptrdiff_t cells = table.counts.columns;
  Matrix gram = algebra().gram(table.counts, table.weights, job);
  for (std::ptrdiff_t at = 0; double& value : gram.values) {
    value /= table.totals[at / cells] * table.totals[at % cells];
    ++at;
  }
  const bool reduced = cells > most_components && table.pairs() > most_components;
  const Matrix scores = reduced ? leading_scores_of_gram(gram, most_components, job) : Matrix();
  Matrix distances(cells, cells);
  for (std::ptrdiff_t a = 0; a < cells; ++a) {
    for (std::ptrdiff_t b = 0; b < a; ++b) {
      const double squared = reduced ? squared_distance(scores.row(a), scores.row(b))
                                     : gram.at(a, a) + gram.at(b, b) - (2 * gram.at(a, b));
      distances.at(a, b) = distances.at(b, a) = std::sqrt(std::max(squared, 0.0));
    }
  }
  return distances;
}

Matrix diffusion_operator(const Matrix& distances, const MagicSettings& settings) {
  const std::ptrdiff_t cells = distances.rows;
  Matrix kernel(cells, cells);
  std::vector<std::ptrdiff_t> order(cells);
  for (std::ptrdiff_t cell = 0; cell < cells; ++cell) {
    std::iota(order.begin(), order.end(), 0);
    const std::ptrdiff_t kept = std::min<std::ptrdiff_t>(3 * settings.neighbours, cells - 1) + 1;
    std::ranges::partial_sort(order, order.begin() + kept, {}, [&](std::ptrdiff_t other) {
      return other == cell ? -1 : distances.at(cell, other);
    });
    const double width =
        std::max(distances.at(cell, order[std::min<std::ptrdiff_t>(settings.neighbours, cells - 2)]), 1e-300);
    for (const std::ptrdiff_t other : std::span(order).first(kept)) {
      const double affinity = std::exp(-std::pow(distances.at(cell, other) / width, settings.decay));
      if (affinity < least_affinity) continue;
      kernel.at(cell, other) += affinity;
      kernel.at(other, cell) += affinity;
    }
  }
  for (std::ptrdiff_t cell = 0; cell < cells; ++cell) {
    for (const double sum = std::reduce(kernel.row(cell).begin(), kernel.row(cell).end());
         double& value : kernel.row(cell))
      value /= sum;
  }
  return kernel;
}

Matrix mean_over_cells(const CountTable& table, const Job& /*job*/) {
  Matrix means(table.counts.rows, table.counts.columns);
  const double all = std::reduce(table.totals.begin(), table.totals.end());
  for (std::ptrdiff_t row = 0; row < means.rows; ++row) {
    const double share = std::reduce(table.counts.row(row).begin(), table.counts.row(row).end()) / all;
    std::ranges::transform(table.totals, means.row(row).begin(),
                           [share](double total) { return share * total; });
  }
  return means;
}

}  // namespace

Matrix magic(const CountTable& table, const MagicSettings& settings, const Job& job) {
  const Matrix step = diffusion_operator(distances_of(table, job), settings);
  Matrix walk = step;
  for (int taken = 1; taken < settings.steps; ++taken) walk = sparse_product(step, walk, job);
  // Scaling each cell to one depth and back again is folded into the small matrix.
  Matrix mixing(walk.rows, walk.rows);
  for (std::ptrdiff_t from = 0; from < walk.rows; ++from) {
    for (std::ptrdiff_t to = 0; to < walk.rows; ++to)
      mixing.at(from, to) = walk.at(to, from) * table.totals[to] / table.totals[from];
  }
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
                      .prepare = [](const MethodSettings& settings, const Job& /*job*/) {
                        return block_fit(settings, one_by_one(mean_over_cells));
                      }});
}

}  // namespace hiclens
