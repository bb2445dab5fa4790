#include "methods/impute/pooled.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "contacts/sampling.hpp"
#include "methods/impute/pooled_features.hpp"
#include "methods/local_totals.hpp"
#include "methods/neural/lens.hpp"
#include "numerics/algebra.hpp"

namespace hiclens {
namespace {

/// The weights are fitted on the user's own cells: this many, with this share of their contacts hidden.
constexpr std::size_t trial_cells = 24;
constexpr double trial_hidden_share = 0.3;
constexpr BinCount trial_rows = 768;
/// Of the pixels without a hidden contact, one in this many stands for the rest.
constexpr int thinning = 6;
/// Contacts' worth of trust in the usual weights.
constexpr double ridge = 10;
/// No pixel moves further from Lens, as a log.
constexpr float largest_change = 8;

/// Pixels with their features, hidden counts, and what Lens expects of those.
struct Trial {
  /// Pixel by pixel.
  std::vector<double> features;
  std::vector<double> hidden;
  std::vector<double> expected;

  void add(const std::vector<Band>& bands, const Band& lens, const Band& counts, Random& random) {
    for (std::size_t at = 0; at < lens.values().size(); ++at) {
      const double count = counts.values()[at];
      const double mean = lens.values()[at] * trial_hidden_share / (1 - trial_hidden_share);
      const int stands_for = count > 0 || mean > 0.2 ? 1 : thinning;
      if (mean == 0 || uniform_below(random, stands_for) != 0) continue;
      // Very deep pixels would otherwise decide everything.
      const double weight = 1 / (1 + (mean / 5));
      hidden.push_back(weight * count);
      expected.push_back(weight * stands_for * mean);
      for (const Band& band : bands) features.push_back(band.values()[at]);
    }
  }

  /// The gradient of the Poisson log likelihood, and its curvature.
  [[nodiscard]] std::pair<Vector, Matrix> derivatives(const Vector& weights) const {
    Matrix scaled = Eigen::Map<const Matrix>(features.data(), std::ssize(hidden), pooled_feature_count);
    Vector gradient = Vector::Zero(pooled_feature_count);
    for (Eigen::Index row = 0; row < scaled.rows(); ++row) {
      const double mean =
          expected[row] * std::exp(std::min<double>(scaled.row(row).dot(weights), largest_change));
      gradient += (hidden[row] - mean) * scaled.row(row).transpose();
      scaled.row(row) *= std::sqrt(mean);
    }
    return {gradient, gram_matrix(scaled)};
  }
};

/// By Newton's method.
PooledWeights fitted_weights(const std::vector<Trial>& trials, const Job& job) {
  const Vector usual = as_vector(usual_pooled_weights());
  Vector weights = usual;
  for (int round = 0; round < 12; ++round) {
    Vector gradient = ridge * (usual - weights);
    Matrix curvature = ridge * Matrix::Identity(pooled_feature_count, pooled_feature_count);
    job.pipeline(
        trials.size(), [&](std::size_t at) { return trials[at].derivatives(weights); },
        [&](const std::pair<Vector, Matrix>& part) {
          gradient += part.first;
          curvature += part.second;
        });
    const std::optional<Vector> step = cholesky_solve(curvature, gradient);
    if (!step || !(step->norm() > 5e-3)) break;
    weights += *step / std::max(step->norm(), 1.0);
  }
  PooledWeights fitted{};
  std::copy(weights.begin(), weights.end(), fitted.begin());
  return fitted;
}

BinRange with_context(const CellProfile& cell, BinRange rows) {
  const Bins& bins = cell.map->bins();
  return bins.of(bins.chromosome_of(rows.begin))
      .within(rows.widened(local_totals_context, local_totals_context));
}

class PooledFit final : public Fit {
 public:
  PooledFit(const MethodSettings& settings, const Job& job)
      : lens_(lens_method().prepare(settings, job)),
        population_(settings.cells, settings.reach + context_distances, job.part(0, 0.6)) {
    const std::vector<std::size_t> cells = population_.varied_cells(trial_cells);
    std::vector<Trial> trials(cells.size());
    job.part(0.6, 0.95).for_each(
        cells.size(), [&](std::size_t at) { trials[at] = try_on(cells[at], settings, job.alone()); });
    weights_ = fitted_weights(trials, job.quiet());
  }

  [[nodiscard]] std::string device() const override { return lens_->device(); }

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange wanted, BinCount reach,
                             const Job& job) const override {
    const BinRange bins = cell.map->bins().of(cell.map->bins().chromosome_of(wanted.begin));
    const BinRange rows = with_context(cell, wanted);
    Band band = lens_->predict(cell, rows, reach, job);
    if (reach < 2) return band;
    std::vector<float> changes(band.values().size());
    for (std::size_t at = 0; const Band& feature : pooled_features(population_, cell, *cell.map, band, job)) {
      const auto weight = static_cast<float>(weights_.at(at++));
      std::ranges::transform(feature.values(), changes, changes.begin(),
                             [weight](float value, float sum) { return sum + (weight * value); });
    }
    std::ranges::transform(band.values(), changes, band.values().begin(), [](float value, float change) {
      return value > 0 ? value * std::exp(std::clamp(change, -largest_change, largest_change)) : 0;
    });
    return with_local_totals(band, read_band(*cell.map, bins, rows, band.distances(), job), wanted);
  }

  [[nodiscard]] std::optional<Band> structural_chance(const CellProfile& cell, const Band& predicted,
                                                      const Job& job) const override {
    if (predicted.values().empty()) return std::nullopt;
    return structural_zero_chance(population_, cell.map->bins(), with_context(cell, predicted.rows()),
                                  predicted.rows(), predicted.distances(), job);
  }

  /// If all cells together expect a few contacts in a pixel halfway out, on most chromosomes.
  [[nodiscard]] bool calls_are_reliable(const CellProfile& cell, BinCount reach) const override {
    const Bins& bins = cell.map->bins();
    int votes = 0;
    for (int at = 0; at < bins.genome().size(); ++at) {
      if (!cell.chromosomes[at].expected.empty())
        votes += population_.decay(bins, at)[std::min(reach, bins.of(at).size()) / 2] >= 3 ? 1 : -1;
    }
    return votes > 0;
  }

 private:
  [[nodiscard]] Trial try_on(std::size_t number, const MethodSettings& settings, const Job& job) const {
    const BinCount reach = settings.reach;
    Trial trial;
    const auto whole = in_memory(population_.cells().map(number), job);
    if (!has_whole_counts(whole->pixels())) return trial;
    Random random = random_stream(settings.seed, number);
    const MapSplit split = split_by_fraction(*whole, 1 - trial_hidden_share, random);
    CellProfile cell = profile_cell(split.kept, reach + context_distances, job);
    cell.number = number;
    const Bins& bins = whole->bins();
    std::set<int> tried;
    for (Bin left = trial_rows, draws = 0; left > 0 && draws < 8; ++draws) {
      const Bin busy = whole->pixels()[uniform_below(random, std::ssize(whole->pixels()))].row;
      const int chromosome = bins.chromosome_of(busy);
      const BinRange own = bins.of(chromosome);
      if (cell.chromosomes[chromosome].expected.empty() || own.size() < 2 || !tried.insert(chromosome).second)
        continue;
      // Fixed windows, so that cells share the cohort's sums.
      const BinRange rows =
          own.within(BinRange{0, trial_rows}.shifted(busy - ((busy - own.begin) % trial_rows)));
      const Band lens = lens_->predict(cell, rows, std::min({reach, own.size(), 256}), job);
      trial.add(pooled_features(population_, cell, *whole, lens, job), lens,
                read_band(*split.rest, own, rows, lens.distances(), job), random);
      left -= rows.size();
    }
    return trial;
  }

  FitPtr lens_;
  Population population_;
  PooledWeights weights_{};
};

}  // namespace

Method pooled_method() {
  return {.name = "pooled",
          .label = "Pooled",
          .summary =
              "Lens, corrected by what all cells and the most similar ones show. Recommended for many cells. "
              "It uses no labels, and weighs the other cells by how well they predict this data set's own "
              "hidden contacts.",
          .cost = 2,
          .model = "lens",
          .fallback = "lens",
          .null_method = "lens",
          .many_cells = true,
          .calls_zeros = true,
          .uses_seed = true,
          .uses_device = true,
          .prepare = [](const MethodSettings& settings, const Job& job) -> FitPtr {
            return std::make_shared<PooledFit>(settings, job);
          }};
}

}  // namespace hiclens
