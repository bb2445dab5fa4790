#include "analysis/visibility.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "analysis/expected.hpp"
#include "analysis/insulation.hpp"
#include "base/cache.hpp"
#include "base/compiler.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

/// Each round goes halfway, on a log scale, to even sums. Their number is fixed, so there is nothing to fail.
constexpr int rounds = 20;
/// Added to both what a bin has and what it should have: contacts for counts, and for a prediction a
/// share of what it should have.
constexpr double prior_contacts = 3;
constexpr double prior_share = 0.02;
/// No bin is made more than this much stronger or weaker.
constexpr float largest_weight = 10;
/// A bin that surely has less than this share of the usual contacts is masked, not blown up.
constexpr double least_coverage = 0.2;

/// Weights are fitted in stretches of this many bins, counted from a chromosome's start, so that a view
/// needs only the predictions around it. Bins beyond the margins move a weight by under 1%.
constexpr BinCount stretch_bins = 256;
constexpr BinCount margin_bins = 2 * Visibility::near_distance;

/// For each row of `band`, the sum of its pixels times their columns' weights. `weights` starts at the
/// first column of the first row.
HICLENS_VECTORISED void sum_weighted_rows(const Band& band, std::span<const float> weights,
                                          std::span<float> sums) {
  const std::size_t width = band.distances().size();
  for (std::size_t row = 0; row < sums.size(); ++row) {
    const float* pixels = &band.values()[row * width];
    const float* columns = &weights[row];
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t at = 0; at < width; ++at) sum += pixels[at] * columns[at];
    sums[row] = sum;
  }
}

/// For each bin, the sum of `decay` over its usable partners. Less is expected near a gap or an end.
std::vector<float> expected_sums(std::span<const float> usable, std::span<const double> decay) {
  const std::size_t reach = decay.size() - 1;
  std::vector<float> sums(usable.size() - (2 * reach));
  for (std::size_t distance = ignored_diagonals; distance <= reach; ++distance) {
    const auto mean = static_cast<float>(std::fmax(decay[distance], 0));
    for (std::size_t bin = 0; bin < sums.size(); ++bin)
      sums[bin] += mean * (usable[reach + bin - distance] + usable[reach + bin + distance]);
  }
  return sums;
}

class CorrectedMap final : public ContactMap {
 public:
  CorrectedMap(MapPtr plain, VisibilityPtr visibility)
      : ContactMap(plain->bins()), plain_(std::move(plain)), visibility_(std::move(visibility)) {}

  [[nodiscard]] BinCount block_rows() const override { return plain_->block_rows(); }
  [[nodiscard]] std::size_t bytes() const override {
    return plain_->bytes() + (bins().size() * sizeof(double));
  }

 private:
  struct Stretch {
    BinRange bins;
    std::vector<double> weights;

    [[nodiscard]] std::size_t bytes() const { return weights.size() * sizeof(double); }
  };
  using StretchPtr = std::shared_ptr<const Stretch>;

  [[nodiscard]] StretchPtr stretch_at(Bin bin, const Job& job) const {
    const BinRange chromosome = bins().of(bins().chromosome_of(bin));
    const Bin first = bin - ((bin - chromosome.begin) % stretch_bins);
    return stretches_.get(first, job, [&] {
      const BinRange rows = chromosome.within({first, first + stretch_bins});
      return std::make_shared<const Stretch>(rows, visibility_->weights(*plain_, rows, job.quiet()));
    });
  }

  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override {
    Pixels pixels = plain_->fetch(rows, columns, job);
    // A few recent stretches serve nearly all pixels, without the cache's lock.
    std::array<StretchPtr, 64> recent;
    const auto weight_of = [&](Bin bin) {
      StretchPtr& stretch = recent[(bin / Visibility::near_distance) % recent.size()];
      if (!stretch || !stretch->bins.contains(bin)) stretch = stretch_at(bin, job);
      return stretch->weights[bin - stretch->bins.begin];
    };
    for (Pixel& pixel : pixels) pixel.value *= weight_of(pixel.row) * weight_of(pixel.column);
    std::erase_if(pixels, [](const Pixel& pixel) { return std::isnan(pixel.value); });
    return pixels;
  }

  MapPtr plain_;
  VisibilityPtr visibility_;
  mutable Cache<Bin, Stretch> stretches_{max_bins * sizeof(double)};
};

}  // namespace

Visibility::Visibility(const CellProfile& raw, Of kind, std::span<const std::uint8_t> mask)
    : kind_(kind),
      is_balanced_already_(kind == Of::counts && !raw.whole_counts),
      usable_(raw.usable),
      coverage_(raw.usable.size()),
      chromosomes_(raw.chromosomes.size()) {
  for (int chromosome = 0; chromosome < std::ssize(chromosomes_); ++chromosome)
    describe_chromosome(raw, chromosome);
  for (std::size_t bin = 0; bin < usable_.size(); ++bin) {
    if (!mask.empty() && mask[bin] == 0) usable_[bin] = 0;
    if (usable_[bin] == 0) coverage_[bin] = 0;
  }
}

Visibility Visibility::within(BinRange region) const {
  Visibility part = *this;
  for (Bin bin = 0; bin < std::ssize(usable_); ++bin) {
    if (region.contains(bin)) continue;
    part.usable_[bin] = 0;
    part.coverage_[bin] = 0;
  }
  return part;
}

void Visibility::describe_chromosome(const CellProfile& raw, int chromosome) {
  const BinRange bins = raw.map->bins().of(chromosome);
  const ChromosomeProfile& profile = raw.chromosomes[chromosome];
  ChromosomeScale& scale = chromosomes_[chromosome];
  if (!profile.expected.empty())
    scale.decay.assign(profile.expected.begin(), profile.expected.begin() + near_distance);

  std::vector<double> ends(bins.size(), missing);
  for (Bin bin = bins.begin; bin < bins.end; ++bin) {
    if (usable_[bin] == 0) continue;
    ends[bin - bins.begin] =
        raw.coverage[to_the_left][bin] + raw.coverage[to_the_right][bin] + raw.coverage[far_or_trans][bin];
  }
  scale.depth = std::fmax(mean_of(ends), 0);
  // The median, since an amplified stretch must not mask the rest.
  const double usual = median(ends);
  for (Bin bin = bins.begin; bin < bins.end; ++bin) {
    const double own = ends[bin - bins.begin];
    coverage_[bin] = static_cast<float>((own + 1) / (scale.depth + 1));
    if (!is_balanced_already_ && own + prior_contacts < least_coverage * (usual + prior_contacts))
      usable_[bin] = 0;
  }
}

std::vector<double> Visibility::fit(const ContactMap& values, BinRange bins, std::span<const double> decay,
                                    const Job& job) const {
  std::vector<double> found(bins.size());
  for (Bin bin = bins.begin; bin < bins.end; ++bin) found[bin - bins.begin] = usable_[bin] != 0 ? 1 : missing;
  if (is_balanced_already_ || std::ssize(decay) <= ignored_diagonals || std::isnan(mean_of(found)))
    return found;

  const auto reach = static_cast<Bin>(decay.size()) - 1;
  Band band = read_band(values, bins, bins, {-reach, reach + 1}, job);
  for (Bin row = bins.begin; row < bins.end; ++row)
    std::fill_n(&band.at(row, 1 - ignored_diagonals), (2 * ignored_diagonals) - 1, 0.0F);

  // With `reach` zeros on either side.
  std::vector<float> padded(bins.size() + (2 * reach));
  const std::span weights = std::span(padded).subspan(reach, bins.size());
  std::copy_n(&usable_[bins.begin], bins.size(), weights.begin());
  const std::vector<float> expected = expected_sums(padded, decay);
  std::vector<float> sums(bins.size());
  for (int round = 0; round < rounds; ++round) {
    job.check();
    sum_weighted_rows(band, padded, sums);
    for (Bin at = 0; at < bins.size(); ++at) {
      if (weights[at] == 0 || expected[at] == 0) continue;
      const auto prior =
          static_cast<float>(kind_ == Of::counts ? prior_contacts : prior_share * expected[at]);
      const float evening = (expected[at] + prior) / (std::max(sums[at], 0.0F) + prior);
      weights[at] = std::clamp(std::sqrt(weights[at] * evening), 1 / largest_weight, largest_weight);
    }
  }
  std::ranges::transform(found, weights, found.begin(), std::multiplies());
  return found;
}

std::vector<double> Visibility::weights(const ContactMap& values, BinRange rows, const Job& job) const {
  const int chromosome = values.bins().chromosome_of(rows.begin);
  const BinRange whole = values.bins().of(chromosome);
  std::vector<double> found;
  for (Bin first = rows.begin - ((rows.begin - whole.begin) % stretch_bins); first < rows.end;
       first += stretch_bins) {
    const BinRange stretch{first, first + stretch_bins};
    const BinRange fitted = whole.within(stretch.widened(margin_bins, margin_bins));
    const std::vector<double> all = fit(values, fitted, chromosomes_[chromosome].decay, job);
    const BinRange wanted = stretch.within(rows).shifted(-fitted.begin);
    found.insert(found.end(), all.begin() + wanted.begin, all.begin() + wanted.end);
  }
  return found;
}

std::vector<double> Visibility::weights_at_all_distances(const ContactMap& values, int chromosome,
                                                         const Job& job) const {
  const BinRange bins = values.bins().of(chromosome);
  return fit(values, bins, expected_by_distance(values, bins, usable_, 0, job).smooth, job);
}

MapPtr corrected_for_visibility(MapPtr values, VisibilityPtr visibility) {
  return std::make_shared<CorrectedMap>(std::move(values), std::move(visibility));
}

}  // namespace hiclens
