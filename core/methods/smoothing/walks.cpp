#include "methods/smoothing/walks.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/random_walk.hpp"

namespace hiclens {
namespace {

using Strip = RandomWalk::Strip;
constexpr Bin width = RandomWalk::strip_width;

/// The band of a matrix plus its transpose, gathered from strips of its columns on many threads.
class SymmetricBand {
 public:
  SymmetricBand(BinRange rows, BinRange bins, BinCount reach)
      : bins_(bins), above_(rows, {1, reach}), below_(rows, {1, reach}) {}

  void set(std::size_t strip, const Strip& values) {
    const BinCount reach = above_.distances().end;
    const BinRange columns =
        BinRange{0, width}.shifted(static_cast<Bin>(strip) * width).within({0, bins_.size()});
    const BinRange rows = columns.widened(reach, reach).within({0, bins_.size()});
    for (Bin row = rows.begin; row < rows.end; ++row) {
      for (Bin column = columns.begin; column < columns.end; ++column) {
        if (row == column || std::abs(row - column) >= reach) continue;
        (row < column ? above_ : below_).at(bins_.begin + std::min(row, column), std::abs(row - column)) =
            values[(row * width) + column - columns.begin];
      }
    }
  }

  [[nodiscard]] Band sum() && {
    std::ranges::transform(above_.values(), below_.values(), above_.values().begin(), std::plus());
    return std::move(above_);
  }

 private:
  BinRange bins_;
  Band above_;
  Band below_;
};

class GenomeDiscoFit final : public Fit {
 public:
  explicit GenomeDiscoFit(const MethodSettings& settings)
      : steps_(static_cast<int>(settings.parameters.at("steps"))), region_(settings.region) {}

  [[nodiscard]] Scope scope() const override { return Scope::chromosome; }

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange rows, BinCount reach,
                             const Job& job) const override {
    const BinRange bins = rows.within(region_);
    const RandomWalk walk =
        RandomWalk::by_root_coverage(cis_pixels(*cell.map, bins, job.quiet()), bins.size());
    SymmetricBand band(rows, bins, reach);
    job.for_each(walk.strips(), [&](std::size_t strip) { band.set(strip, walk.power(strip, steps_)); });
    return std::move(band).sum();
  }

 private:
  int steps_;
  BinRange region_;
};

/// The upper triangle of the whole map under a Gaussian of one bin, mirrored at the edges.
Pixels convolved(const Pixels& pixels, Bin bins, Bin radius) {
  const std::vector<float> kernel = gaussian_kernel(1, radius);
  // Calls `visit` with each bin that takes from `from`, directly or in a mirror, and the weight.
  const auto spread = [&](Bin from, auto visit) {
    for (Bin to = std::max(from - radius, 0); to <= std::min(from + radius, bins - 1); ++to) {
      float weight = kernel[radius + to - from];
      if (from > 0 && to + from <= radius) weight += kernel[radius + to + from];
      if (const Bin beyond = (2 * (bins - 1)) - from - to; from < bins - 1 && beyond <= radius)
        weight += kernel[radius + beyond];
      visit(to, weight);
    }
  };
  Pixels result;
  for (const Pixel& pixel : pixels) {
    if (pixel.distance() == 0) continue;
    spread(pixel.row, [&](Bin row, float down) {
      spread(pixel.column, [&](Bin column, float across) {
        if (row != column)
          result.push_back({std::min(row, column), std::max(row, column), pixel.value * down * across});
      });
    });
  }
  sort_and_merge(result);
  return result;
}

class ScHiClusterFit final : public Fit {
 public:
  explicit ScHiClusterFit(const MethodSettings& settings)
      : radius_(static_cast<Bin>(settings.parameters.at("pad"))),
        restart_(static_cast<float>(settings.parameters.at("restart"))),
        region_(settings.region) {}

  [[nodiscard]] Scope scope() const override { return Scope::chromosome; }

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange rows, BinCount reach,
                             const Job& job) const override {
    const BinRange bins = rows.within(region_);
    const RandomWalk walk(convolved(cis_pixels(*cell.map, bins, job.quiet()), bins.size(), radius_),
                          bins.size(), RandomWalk::EmptyBins::stay);
    SymmetricBand band(rows, bins, reach);
    std::vector<float> column_sums(walk.strips() * width);
    // The walk stops when the whole matrix has settled, which no strip knows by itself. A few strips
    // give a guess at the rounds, and in the rare case that it was wrong the walk is done again.
    const std::size_t stride = 1 + (walk.strips() / 6);
    Changes changes(most_rounds);
    for (std::size_t strip = stride / 2; strip < walk.strips(); strip += stride)
      std::ignore = restarted(walk, strip, most_rounds / 2, changes, static_cast<double>(stride));
    for (std::size_t rounds = 0, needed = rounds_for(changes, most_rounds / 2); rounds != needed;
         needed = rounds_for(changes, rounds)) {
      rounds = needed;
      changes.assign(most_rounds, 0);
      job.pipeline(
          walk.strips(),
          [&](std::size_t strip) {
            Changes own(most_rounds);
            const Strip values = restarted(walk, strip, rounds, own, 1);
            band.set(strip, values);
            std::array<float, width> sums{};
            for (std::size_t at = 0; at < values.size(); ++at) sums[at % width] += values[at];
            std::ranges::copy(sums, &column_sums[strip * width]);
            return own;
          },
          [&](const Changes& own) { std::ranges::transform(own, changes, changes.begin(), std::plus()); });
    }
    Band result = std::move(band).sum();
    for (Bin row = 0; row < bins.size(); ++row) {
      for (Bin at = 1; at < std::min(reach, bins.size() - row); ++at) {
        result.at(bins.begin + row, at) /=
            std::sqrt((1 + column_sums[row]) * (1 + column_sums[row + at]));  // each row sums to 1
      }
    }
    return result;
  }

 private:
  /// The squared change in each round.
  using Changes = std::vector<double>;
  static constexpr std::size_t most_rounds = 30;
  static constexpr double settled = 0.01;

  /// One more than `measured` if none of those rounds settled it.
  static std::size_t rounds_for(const Changes& changes, std::size_t measured) {
    std::size_t round = 0;
    while (round < measured && changes[round] >= settled * settled) ++round;
    return std::min(round + 1, most_rounds);
  }

  [[nodiscard]] Strip restarted(const RandomWalk& walk, std::size_t strip, std::size_t rounds,
                                Changes& changes, double weight) const {
    Strip values = walk.power(strip, 1);
    Strip mixed(values.size());
    for (std::size_t round = 0; round < rounds; ++round) {
      std::ranges::transform(values, mixed.begin(),
                             [kept = 1 - restart_](float value) { return kept * value; });
      walk.add_identity(strip, restart_, mixed);
      Strip next = walk.times(mixed);
      float change = 0;
#pragma omp simd reduction(+ : change)
      for (std::size_t at = 0; at < next.size(); ++at)
        change += (next[at] - values[at] + 1e-12F) * (next[at] - values[at] + 1e-12F);
      changes[round] += weight * change;
      values = std::move(next);
    }
    return values;
  }

  Bin radius_;
  float restart_;
  BinRange region_;
};

template <typename Made>
FitPtr prepare(const MethodSettings& settings, const Job& /*job*/) {
  return std::make_shared<Made>(settings);
}

}  // namespace

Method genomedisco_method() {
  return {.name = "genomedisco",
          .label = "GenomeDISCO walk",
          .summary =
              "The smoothing of GenomeDISCO (Ursu et al. 2018): the chance of getting from one bin to "
              "another in a few steps over the contacts.",
          .parameters = {{"steps", "Steps", "How many steps are taken.", 3, 1, 10, Parameter::Kind::whole}},
          .origin = Method::Origin::published,
          .cost = 2,
          .null_method = "genomedisco",
          .depends_on_region = true,
          .prepare = prepare<GenomeDiscoFit>};
}

Method schicluster_method() {
  return {
      .name = "schicluster",
      .label = "scHiCluster",
      .summary =
          "The imputation of scHiCluster (Zhou et al. 2019): a small blur, then a random walk with restarts.",
      .parameters = {{"pad", "Blur (bins)", "How far the blur reaches.", 1, 0, 3, Parameter::Kind::whole},
                     {"restart", "Restart chance", "The higher, the nearer the walk stays.", 0.5, 0.05, 1}},
      .origin = Method::Origin::published,
      .cost = 3,
      .null_method = "schicluster",
      .depends_on_region = true,
      .prepare = prepare<ScHiClusterFit>};
}

}  // namespace hiclens
