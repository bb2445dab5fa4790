#include "methods/impute/scimpute.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <set>

#include "methods/impute/dropout_mixture.hpp"
#include "numerics/algebra.hpp"
#include "numerics/clustering.hpp"
#include "numerics/least_squares.hpp"
#include "numerics/neighbours.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

using Columns = std::vector<std::ptrdiff_t>;
constexpr double most_predictors = 500;

/// The table's weights for its variable rows, and 0 for the others.
std::vector<double> variable_rows(const CountTable& table, const Matrix& logs) {
  std::vector<double> means(logs.rows());
  std::vector<double> spreads(logs.rows());
  std::vector<double> all_spreads;
  for (std::ptrdiff_t row = 0; row < logs.rows(); ++row) {
    std::set<double> distinct(logs.row(row).begin(), logs.row(row).end());
    distinct.erase(log_of_zero);
    const auto count = static_cast<double>(distinct.size());
    for (const double value : distinct) means[row] += value / count;
    for (const double value : distinct) spreads[row] += (value - means[row]) * (value - means[row]);
    spreads[row] = count > 1 ? std::sqrt(spreads[row] / (count - 1)) / means[row] : 0;
    all_spreads.insert(all_spreads.end(), static_cast<std::size_t>(table.weights[row]), spreads[row]);
  }
  const double least = quantile(std::move(all_spreads), 0.25);
  std::vector<double> weights = table.weights;
  for (std::ptrdiff_t row = 0; row < logs.rows(); ++row)
    weights[row] *= means[row] >= 1 && spreads[row] >= least ? 1 : 0;
  return std::reduce(weights.begin(), weights.end()) < 500 ? table.weights : weights;
}

/// The fewest principal components with over 40% of the variance, and at least `least`.
Matrix cell_scores(const CountTable& table, const Matrix& logs, int least, const Job& job) {
  const Components all = components_of_gram(gram_matrix(logs, variable_rows(table, logs), job));
  const double total = all.variances.sum();
  std::ptrdiff_t count = 0;
  for (double sum = 0; count < all.scores.cols() && (count < least || sum <= 0.4 * total); ++count)
    sum += all.variances[count];
  return first_columns(all.scores, count);
}

/// Outliers are in none. The original's spectral clustering is random; k-means stands in for it.
std::vector<Columns> clustered(const Matrix& scores, int clusters, std::uint64_t seed, const Job& job) {
  std::vector<double> nearest;
  for (const std::vector<Neighbour>& near : nearest_neighbours(scores, 1, job))
    nearest.push_back(near.front().distance);
  const double limit = (2.5 * quantile(nearest, 0.75)) - (1.5 * quantile(nearest, 0.25));
  Columns usual;
  for (std::ptrdiff_t cell = 0; cell < scores.rows(); ++cell) {
    if (nearest[cell] <= limit) usual.push_back(cell);
  }
  const Matrix points = scores(usual, Eigen::placeholders::all);
  std::vector<Columns> groups(clusters);
  for (std::size_t at = 0; const int cluster : k_means(points, clusters, 20, seed, job))
    groups[cluster].push_back(usual[at++]);
  return groups;
}

/// The valid rows of some cells, with their dropouts.
class Group {
 public:
  Group(const CountTable& table, const Matrix& logs, Columns cells, double threshold, const Job& job)
      : cells_(std::move(cells)) {
    constexpr std::ptrdiff_t rows_per_unit = 256;
    Matrix all(logs.rows(), std::ssize(cells_));
    std::vector<std::uint8_t> marks(all.size());
    std::vector<std::uint8_t> valid(logs.rows());
    job.for_each((logs.rows() + rows_per_unit - 1) / rows_per_unit, [&](std::size_t unit) {
      for (auto row = static_cast<std::ptrdiff_t>(unit) * rows_per_unit,
                end = std::min(row + rows_per_unit, logs.rows());
           row < end; ++row) {
        std::ranges::transform(cells_, all.row(row).begin(),
                               [&](std::ptrdiff_t cell) { return logs(row, cell); });
        const auto mixture = DropoutMixture::fit(row_of(all, row));
        if (mixture)
          mixture->mark_dropouts(row_of(all, row), threshold,
                                 std::span(marks).subspan(row * all.cols(), all.cols()));
        valid[row] = mixture ? 1 : 0;
      }
    });
    std::vector<Eigen::Index> valid_rows;
    for (std::ptrdiff_t row = 0; row < logs.rows(); ++row) {
      if (valid[row] == 0) continue;
      rows_.push_back({row, table.weights[row], all.row(row).maxCoeff()});
      valid_rows.push_back(row);
      dropouts_.insert(dropouts_.end(), &marks[row * all.cols()], &marks[row * all.cols()] + all.cols());
    }
    values_ = all(valid_rows, Eigen::placeholders::all);
  }

  [[nodiscard]] bool can_be_imputed() const {
    return cells_.size() > 2 && std::transform_reduce(rows_.begin(), rows_.end(), 0.0, std::plus(),
                                                      [](const Row& row) { return row.weight; }) > 10;
  }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }

  /// Regresses one member's sound rows on the other cells, and predicts its dropouts into `logs`.
  void impute(std::ptrdiff_t member, const std::function<const Matrix&()>& scores, Matrix& logs) const {
    Columns sound;
    double pairs = 0;
    for (std::ptrdiff_t row = 0; row < values_.rows(); ++row) {
      if (!is_dropout(row, member)) pairs += rows_[sound.emplace_back(row)].weight;
    }
    if (sound.empty() || sound.size() == rows_.size()) return;
    Columns columns = predictors(member, pairs, scores);
    columns.push_back(member);
    Matrix data(std::ssize(sound), std::ssize(columns));
    for (auto entry = entries_of(data).begin(); const std::ptrdiff_t row : sound) {
      for (const double root = std::sqrt(rows_[row].weight); const std::ptrdiff_t column : columns)
        *entry++ = root * values_(row, column);
    }
    std::vector<double> weights(cells_.size());
    for (std::size_t at = 0; const double weight : non_negative_fit(gram_matrix(data)))
      weights[columns[at++]] = weight;
    for (std::ptrdiff_t row = 0; row < values_.rows(); ++row) {
      if (!is_dropout(row, member)) continue;
      logs(rows_[row].number, cells_[member]) =
          std::min(values_.row(row).dot(as_vector(weights)), rows_[row].largest);
    }
  }

 private:
  struct Row {
    std::ptrdiff_t number;
    double weight;
    double largest;
  };

  [[nodiscard]] bool is_dropout(std::ptrdiff_t row, std::ptrdiff_t member) const {
    return dropouts_[(row * values_.cols()) + member] != 0;
  }

  /// All other members or, if they outnumber the pairs, the nearest.
  [[nodiscard]] Columns predictors(std::ptrdiff_t member, double pairs,
                                   const std::function<const Matrix&()>& scores) const {
    Columns others(cells_.size());
    std::iota(others.begin(), others.end(), 0);
    others.erase(others.begin() + member);
    if (static_cast<double>(others.size()) < std::min(most_predictors, pairs)) return others;
    const Matrix& places = scores();
    std::ranges::stable_sort(others, {}, [&](std::ptrdiff_t other) {
      return squared_distance(places, cells_[member], cells_[other]);
    });
    others.resize(
        static_cast<std::size_t>(pairs > most_predictors ? most_predictors : std::round(2 * pairs / 3)));
    return others;
  }

  Columns cells_;
  std::vector<Row> rows_;
  Matrix values_;
  std::vector<std::uint8_t> dropouts_;
};

}  // namespace

Matrix scimpute(const CountTable& table, const ScImputeSettings& settings, const Job& job) {
  constexpr double million = 1e6;
  const std::size_t cells = table.totals.size();
  Matrix logs = table.counts;
  for (std::size_t at = 0; at < entries_of(logs).size(); ++at) {
    entries_of(logs)[at] =
        entries_of(logs)[at] > 0
            ? std::log10((entries_of(logs)[at] * million / table.totals[at % cells]) + 1.01)
            : log_of_zero;
  }
  std::once_flag scored;
  Matrix scores;
  const auto lazy_scores = [&]() -> const Matrix& {
    std::call_once(scored, [&] { scores = cell_scores(table, logs, std::max(settings.clusters, 3), job); });
    return scores;
  };
  std::vector<Columns> groups{Columns(cells)};
  std::iota(groups[0].begin(), groups[0].end(), 0);
  if (settings.clusters > 1) groups = clustered(lazy_scores(), settings.clusters, settings.seed, job.quiet());
  Matrix imputed = logs;
  for (Columns& members : groups) {
    const Group group(table, logs, std::move(members), settings.dropout, job.quiet());
    if (group.can_be_imputed())
      job.for_each(group.size(), [&](std::size_t member) {
        group.impute(static_cast<std::ptrdiff_t>(member), lazy_scores, imputed);
      });
  }
  for (std::size_t at = 0; at < entries_of(logs).size(); ++at) {
    double& value = entries_of(imputed)[at];
    // Rounded as in the original, whose rule for a structural zero is a result of exactly 0.
    value = value == entries_of(logs)[at] ? entries_of(table.counts)[at]
                                          : std::round(100 * std::max(std::pow(10, value) - 1.01, 0.0) *
                                                       table.totals[at % cells] / million) /
                                                100;
  }
  return imputed;
}

Method scimpute_method() {
  return with_blocks(
      {.name = "scimpute",
       .label = "scImpute",
       .summary = "Finds likely dropouts with a mixture model, and predicts each cell's from the other cells "
                  "(Li and Li 2018). Slow for hundreds of cells.",
       .parameters = {{"clusters", "Cell types",
                       "Cells are first put into this many groups, which are imputed apart.", 1, 1, 50,
                       Parameter::Kind::whole},
                      {"dropout", "Dropout chance",
                       "A value is imputed if it is a dropout with more than this chance.", 0.5, 0, 1}},
       .cost = 90,
       .uses_seed = true,
       .prepare =
           [](const MethodSettings& settings, const Job& /*job*/) {
             const ScImputeSettings own{static_cast<int>(settings.parameters.at("clusters")),
                                        settings.parameters.at("dropout"), settings.seed};
             return block_fit(settings, one_by_one([own](const CountTable& table, const Job& job) {
                                return scimpute(table, own, job);
                              }));
           }},
      0.005);
}

}  // namespace hiclens
