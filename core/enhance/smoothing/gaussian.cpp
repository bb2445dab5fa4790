#include "enhance/smoothing/gaussian.hpp"

#include <cmath>

namespace hiclens {
namespace {

constexpr double radius_in_sigmas = 3;
constexpr double widest_sigma = Fit::context_distances / (2 * radius_in_sigmas);

/// Blurs the counts and the distance decay alike, and scales the decay by their ratio. Blurring
/// counts alone would spill the crowded first diagonals outwards and dim the edges of gaps.
class GaussianFit final : public Fit {
 public:
  explicit GaussianFit(double sigma) : radius_(static_cast<Bin>(std::ceil(radius_in_sigmas * sigma))) {
    for (Bin offset = -radius_; offset <= radius_; ++offset) {
      kernel_.push_back(static_cast<float>(std::exp(-0.5 * std::pow(offset / sigma, 2))));
    }
  }

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange rows, Bin reach,
                             const Job& job) const override {
    const int chromosome = cell.map->bins().chromosome_of(rows.begin);
    const BinRange bins = cell.map->bins().of(chromosome);
    const BinRange distances{1, reach};
    const Band counts = read_band(*cell.map, bins, rows.widened(radius_, radius_),
                                  distances.widened(2 * radius_, 2 * radius_), job);
    Band decay(counts.rows(), counts.distances());
    const std::vector<float>& expected = cell.chromosomes[chromosome].expected;
    const BinRange filled = counts.rows().within(bins);
    for (Bin row = filled.begin; row < filled.end; ++row) {
      if (cell.usable[row] == 0) continue;
      const BinRange inside = decay.distances().within({bins.begin - row, bins.end - row});
      for (Bin distance = inside.begin; distance < inside.end; ++distance) {
        if (distance != 0 && cell.usable[row + distance] != 0) {
          decay.at(row, distance) = expected[std::abs(distance)];
        }
      }
    }

    Band result = blurred(counts, rows, distances);
    const Band blurred_decay = blurred(decay, rows, distances);
    for (Bin row = rows.begin; row < rows.end; ++row) {
      for (Bin distance = 1; distance < reach; ++distance) {
        const float here = decay.at(row, distance);
        result.at(row, distance) *= here > 0 ? here / blurred_decay.at(row, distance) : 0;
      }
    }
    return result;
  }

 private:
  /// Along the map's rows, then along its columns, which slant in a band.
  [[nodiscard]] Band blurred(const Band& band, BinRange rows, BinRange distances) const {
    return convolved(convolved(band, band.rows(), distances.widened(radius_, radius_), 0), rows, distances,
                     -1);
  }

  [[nodiscard]] Band convolved(const Band& band, BinRange rows, BinRange distances, Bin rows_per_step) const {
    Band sum(rows, distances);
    for (Bin row = rows.begin; row < rows.end; ++row) {
      float* to = &sum.at(row, distances.begin);
      for (Bin offset = -radius_; offset <= radius_; ++offset) {
        const float weight = kernel_[offset + radius_];
        const float* from = &band.at(row + (offset * rows_per_step), distances.begin + offset);
        for (Bin at = 0; at < distances.size(); ++at) to[at] += weight * from[at];
      }
    }
    return sum;
  }

  Bin radius_;
  std::vector<float> kernel_;
};

}  // namespace

Method gaussian_method() {
  return {
      .name = "gaussian",
      .label = "Gaussian",
      .summary =
          "Plain smoothing: each contact is spread over its neighbours. It learns nothing, and blurs "
          "noise and structure alike.",
      .parameters = {{"sigma", "Width (bins)",
                      "How far each contact is spread: the Gaussian's sigma, in bins.", 2, 0.5,
                      widest_sigma}},
      .prepare = [](const MethodSettings& settings, const Job& /*job*/) -> FitPtr {
        return std::make_shared<GaussianFit>(settings.parameters.at("sigma"));
      },
  };
}

}  // namespace hiclens
