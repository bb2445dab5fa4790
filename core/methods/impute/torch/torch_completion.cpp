// McImpute, scRMD and SCRABBLE. Their stopping rules shape the answers, so they are the originals'.

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>
#include <numeric>
#include <utility>

#include "base/compiler.hpp"
#include "methods/impute/torch/table_batch.hpp"
#include "numerics/statistics.hpp"

namespace hiclens::neural {
namespace {

using Shard = TableBatch::Shard;

/// To each table's median depth.
Tensor median_scaling(const TableBatch& batch) {
  std::vector<double> medians(batch.size());
  for (std::size_t at = 0; at < batch.size(); ++at) medians[at] = median(batch.table(at).totals);
  return batch.each_cell([&](std::size_t at, double total) { return medians[at] / total; }, 1);
}

/// McImpute's place in its stages of falling weight.
struct Stages {
  double weight = 0;
  double objective = 0;
  int stage = 0;
  int step = 0;

  /// Returns whether that was the last step.
  bool advance(double misfit, double sum) {
    const double before = std::exchange(objective, misfit + (weight * sum));
    if (++step < 20 && std::abs(objective - before) >= 1e-4 * std::abs(objective + before)) return false;
    step = 0;
    weight *= 0.7;
    return ++stage == 26 || misfit < 1e-12;
  }
};

std::vector<Matrix> mcimpute(TableBatch batch) {
  const Tensor scaling = median_scaling(batch);
  std::mutex mutex;
  Tensor largest = batch.each([](std::size_t /*at*/) { return 0; });
  std::vector<Tensor> sums = batch.sum([&](Shard& shard) -> std::vector<Tensor> {
    auto& [target, observed, mixed, fit, unused, spare] = shard.state;
    target = (shard.counts * scaling).add_(1).log2_();
    {
      const std::scoped_lock lock(mutex);
      largest = at::maximum(largest, target.amax({1, 2}, true));
    }
    observed = target.mul_(shard.roots).sign();
    mixed = target / 1.1;
    fit = at::zeros_like(target);
    return {gram_of(mixed), squares_of(target)};
  });
  std::vector<Stages> stages;
  for (const double top : values_of<double>(largest))
    stages.push_back({0.7 * top, std::sqrt(sums[1][std::ssize(stages)].item<double>())});
  while (!batch.all_finished()) {
    const Tensor shrink =
        shrinking(sums[0], batch.each([&](std::size_t at) { return stages[at].weight / 2.2; }));
    sums = batch.sum([&](Shard& shard) -> std::vector<Tensor> {
      auto& [target, observed, mixed, fit, unused, spare] = shard.state;
      // In place, as this step is bound by memory.
      fit.baddbmm_(mixed, shrink, 0).relu_();
      const Tensor misfit = squares_of(at::addcmul_out(mixed, target, fit, observed, -1));
      at::add_out(mixed, fit, mixed, 1 / 1.1);
      return {gram_of(mixed), misfit, sum_of(fit.sum(2, true) * shard.roots)};
    });
    const std::vector<double> misfits = values_of<double>(sums[1]);
    const std::vector<double> totals = values_of<double>(sums[2]);
    batch.finish(
        [&](std::size_t at) { return stages[at].advance(std::sqrt(misfits[at]), totals[at]); },
        [&](const Shard& shard) { return (shard.state[3] / shard.roots).exp2_().sub_(1).div_(scaling); });
  }
  return std::move(batch).results();
}

/// The largest scaled count among the lowest 5% of those above zero. Only higher ones are trusted.
double lowest_trusted(const CountTable& table, std::span<const double> scaling) {
  std::vector<double> positive;
  for (std::ptrdiff_t row = 0; row < table.counts.rows(); ++row) {
    for (std::size_t cell = 0; const double count : table.counts.row(row)) {
      if (count > 0)
        positive.insert(positive.end(), static_cast<std::size_t>(table.weights[row]), count * scaling[cell]);
      ++cell;
    }
  }
  const auto place =
      positive.begin() + static_cast<std::ptrdiff_t>(0.05 * static_cast<double>(positive.size() - 1));
  std::ranges::nth_element(positive, place);
  return *place;
}

Tensor deviation_of(const Tensor& count, const Tensor& sum, const Tensor& squares) {
  return ((squares - (sum * sum / count)) / (count - 1))
      .nan_to_num(0, 0, 0)
      .clamp_min(0)
      .sqrt()
      .view({-1, 1, 1});
}

class ScRmd {
 public:
  ScRmd(TableBatch batch, ScRmdInput input)
      : batch_(std::move(batch)), takes_logs_(input != ScRmdInput::raw), penalties_(batch_.size(), 1) {
    scaling_ =
        input == ScRmdInput::median
            ? median_scaling(batch_)
            : batch_.each_cell(
                  [this](std::size_t /*at*/, double total) { return takes_logs_ ? 1e6 / total : 1; }, 1);
    const Tensor cut = batch_.each([&](std::size_t at) {
      return lowest_trusted(batch_.table(at), values_of<double>(scaling_[static_cast<std::int64_t>(at)]));
    });
    std::vector<Tensor> sums = batch_.sum([&](Shard& shard) -> std::vector<Tensor> {
      auto& [target, trusted, low_rank, dual, fit, dropped] = shard.state;
      target = shard.counts * scaling_;
      trusted = target > cut;
      if (takes_logs_) target.add_(1).log10_();
      target.mul_(shard.roots);
      dual = at::zeros_like(target);
      return {gram_of(target), sum_of(target * shard.roots), squares_of(target)};
    });
    const Tensor sides = batch_.each([&](std::size_t at) {
      return std::sqrt(batch_.table(at).pairs()) + std::sqrt(batch_.table(at).totals.size());
    });
    rank_weight_ = sides * deviation_of(batch_.each([&](std::size_t at) { return entries(at); }).flatten(),
                                        sums[1], sums[2]);
    const Tensor shrink = shrinking(sums[0], rank_weight_, true);
    sums = batch_.sum([&](Shard& shard) -> std::vector<Tensor> {
      auto& [target, trusted, low_rank, dual, fit, dropped] = shard.state;
      low_rank = target.bmm(shrink);
      const Tensor misfit = (target - low_rank).mul_(trusted);
      return {sum_of(trusted.sum(2, true) * shard.roots.square()), sum_of(misfit * shard.roots),
              squares_of(misfit)};
    });
    sparsity_weight_ = deviation_of(sums[0], sums[1], sums[2]);
  }

  std::vector<Matrix> solve() && {
    for (int round = 1; !batch_.all_finished(); ++round) {
      const std::vector<Tensor> squares = iterate();
      const Tensor norms = at::stack(squares, 1).sqrt().cpu();
      batch_.finish(
          [&](std::size_t at) {
            return has_settled(at, values_of<double>(norms[static_cast<std::int64_t>(at)])) || round == 100;
          },
          [&](const Shard& shard) {
            const auto& [target, trusted, low_rank, dual, fit, dropped] = shard.state;
            const Tensor values = low_rank / shard.roots;
            return at::where(dropped,
                             takes_logs_ ? (values * std::numbers::ln10).expm1_().div_(scaling_) : values,
                             shard.counts);
          });
    }
    return std::move(batch_).results();
  }

 private:
  [[nodiscard]] double entries(std::size_t at) const {
    return batch_.table(at).pairs() * static_cast<double>(batch_.table(at).totals.size());
  }

  /// One round of ADMM. Returns the squared norms that `has_settled` takes.
  std::vector<Tensor> iterate() {
    const Tensor penalty = batch_.each([&](std::size_t at) { return penalties_[at]; });
    const auto relaxed = [](const Tensor& fit, const Tensor& low_rank) {
      return at::lerp(low_rank, fit, 1.5);
    };
    const Tensor gram =
        batch_
            .sum([&](Shard& shard) -> std::vector<Tensor> {
              auto& [target, trusted, low_rank, dual, fit, dropped] = shard.state;
              const Tensor tau = sparsity_weight_ * shard.roots;
              const Tensor guess = at::addcdiv(low_rank, dual, penalty, -1);
              dropped = (guess > tau * ((1 + penalty) / penalty)).logical_and_(trusted.logical_not());
              fit = at::where(dropped, guess - (tau / penalty),
                              at::addcmul(target * trusted, guess, penalty).div_(1 + penalty).relu_());
              return {gram_of(relaxed(fit, low_rank).addcdiv_(dual, penalty))};
            })
            .front();
    const Tensor shrink = shrinking(gram, rank_weight_ / penalty, true);
    return batch_.sum([&](Shard& shard) -> std::vector<Tensor> {
      auto& [target, trusted, low_rank, dual, fit, dropped] = shard.state;
      const Tensor mixed = relaxed(fit, low_rank);
      const Tensor before = std::exchange(low_rank, at::addcdiv(mixed, dual, penalty).bmm(shrink).relu_());
      dual.addcmul_(mixed.sub_(low_rank), penalty);
      return {squares_of(fit - low_rank), squares_of(before.sub_(low_rank)), squares_of(fit),
              squares_of(low_rank), squares_of(dual)};
    });
  }

  /// Also adapts the table's penalty.
  bool has_settled(std::size_t at, const std::vector<double>& norms) {
    const double primal = norms[0];
    const double dual = penalties_[at] * norms[1];
    const double floor = std::sqrt(entries(at));
    if (primal > 10 * dual) penalties_[at] *= 2;
    if (dual > 10 * primal) penalties_[at] = std::max(penalties_[at] / 2, 1e-4);
    return primal < 1e-3 * (floor + std::max(norms[2], norms[3])) && dual < 1e-3 * (floor + norms[4]);
  }

  TableBatch batch_;
  bool takes_logs_;
  std::vector<double> penalties_;
  Tensor scaling_;
  Tensor rank_weight_;
  Tensor sparsity_weight_;
};

/// SCRABBLE's first step, exactly: in each row x = max(0, (pull - beta * sum of x) * ease).
Tensor solve_rows(const Tensor& pull, const Tensor& ease, double beta) {
  Tensor active = ease * (pull > 0);
  while (beta > 0) {
    const Tensor level = beta * (pull * active).sum(2, true) / (1 + (beta * active.sum(2, true)));
    const Tensor fewer = active * (pull > level);
    if (fewer.equal(active)) return (pull - level).mul_(active);
    active = fewer;
  }
  return pull * active;
}

std::vector<Matrix> scrabble(TableBatch batch, const ScrabbleSettings& settings) {
  const Tensor present = batch.each_cell([](std::size_t /*at*/, double /*total*/) { return 1; }, 0);
  // The bulk map is scaled to the sum of the cells.
  const Tensor bulk_weight = batch.each([&](std::size_t at) {
    const CountTable& table = batch.table(at);
    const double sum =
        std::transform_reduce(table.bulk.begin(), table.bulk.end(), table.weights.begin(), 0.0);
    return sum > 0 ? settings.beta * std::reduce(table.totals.begin(), table.totals.end()) / sum : 0;
  });
  const Tensor threshold = batch.each([&](std::size_t /*at*/) { return settings.alpha / settings.gamma; });
  batch.sum([&](Shard& shard) -> std::vector<Tensor> {
    auto& [fixed, ease, low_rank, dual, fit, logs] = shard.state;
    fixed = shard.bulk.defined() ? at::addcmul(shard.counts, shard.bulk, bulk_weight) : shard.counts;
    ease = present / (shard.counts.sign() + settings.gamma);
    low_rank = shard.counts;
    dual = at::zeros_like(fixed);
    logs = shard.counts.log1p().mul_(shard.roots);
    return {};
  });
  for (int round = 1; !batch.all_finished(); ++round) {
    const std::vector<Tensor> grams = batch.sum([&](Shard& shard) -> std::vector<Tensor> {
      auto& [fixed, ease, low_rank, dual, fit, logs] = shard.state;
      fit = solve_rows(fixed.add(low_rank, settings.gamma).sub_(dual), ease, settings.beta);
      const Tensor before = std::exchange(logs, fit.log1p().mul_(shard.roots));
      return {gram_of(fit.add(dual, 1 / settings.gamma).mul_(shard.roots)), gram_of(before - logs),
              gram_of(before)};
    });
    const auto spectral_norm = [](const Tensor& gram) {
      return at::linalg_eigvalsh(gram).amax(1).clamp_min(0).sqrt();
    };
    const std::vector<double> changes = values_of<double>(spectral_norm(grams[1]) / spectral_norm(grams[2]));
    batch.finish([&](std::size_t at) { return round == 20 || (round > 1 && changes[at] <= 1e-4); },
                 [](const Shard& shard) { return shard.state[4]; });
    const Tensor shrink = shrinking(grams[0], threshold);
    batch.sum([&](Shard& shard) -> std::vector<Tensor> {
      auto& [fixed, ease, low_rank, dual, fit, logs] = shard.state;
      low_rank = fit.add(dual, 1 / settings.gamma).bmm(shrink);
      dual.add_(fit - low_rank, settings.gamma);
      return {};
    });
  }
  return std::move(batch).results();
}

class TorchCompletion final : public MatrixCompletion {
 public:
  [[nodiscard]] std::vector<Matrix> mcimpute(CountTables tables, Device device,
                                             const Job& job) const override {
    return neural::mcimpute({tables, device, job});
  }
  [[nodiscard]] std::vector<Matrix> scrmd(CountTables tables, ScRmdInput input, Device device,
                                          const Job& job) const override {
    return ScRmd({tables, device, job}, input).solve();
  }
  [[nodiscard]] std::vector<Matrix> scrabble(CountTables tables, const ScrabbleSettings& settings,
                                             Device device, const Job& job) const override {
    return neural::scrabble({tables, device, job}, settings);
  }
};

}  // namespace

}  // namespace hiclens::neural

HICLENS_EXPORT const hiclens::MatrixCompletion* hiclens_matrix_completion() {
  static const hiclens::neural::TorchCompletion completion;
  return &completion;
}
