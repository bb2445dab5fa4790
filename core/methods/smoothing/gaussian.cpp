#include "methods/smoothing/gaussian.hpp"

#include <cmath>

namespace hiclens {
namespace {

constexpr double radius_in_sigmas = 3;
constexpr double widest_sigma = Fit::context_distances / (2 * radius_in_sigmas);

/// Blurs the counts and the distance decay alike, and scales the decay by their ratio. Blurring
/// counts alone would spill the crowded first diagonals outwards and dim the edges of gaps.
class GaussianFit final : public Fit {
 public:
  explicit GaussianFit(double sigma)
      : radius_(static_cast<Bin>(std::ceil(radius_in_sigmas * sigma))),
        kernel_(gaussian_kernel(sigma, radius_)) {}

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange rows, BinCount reach,
                             const Job& job) const override {
    const int chromosome = cell.map->bins().chromosome_of(rows.begin);
    const BinRange bins = cell.map->bins().of(chromosome);
    const BinRange distances{1, reach};
    const Band counts = read_band(*cell.map, bins, rows.widened(radius_, radius_),
                                  distances.widened(2 * radius_, 2 * radius_), job);
    const Band decay = decay_band(cell, chromosome, counts.rows(), counts.distances());
    Band result = blurred(counts, kernel_, rows, distances);
    const Band blurred_decay = blurred(decay, kernel_, rows, distances);
    for (Bin row = rows.begin; row < rows.end; ++row) {
      for (BinCount distance = 1; distance < reach; ++distance) {
        const float here = decay.at(row, distance);
        result.at(row, distance) *= here > 0 ? here / blurred_decay.at(row, distance) : 0;
      }
    }
    return result;
  }

 private:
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
      .origin = Method::Origin::baseline,
      .null_method = "gaussian",
      .prepare = [](const MethodSettings& settings, const Job& /*job*/) -> FitPtr {
        return std::make_shared<GaussianFit>(settings.parameters.at("sigma"));
      },
  };
}

}  // namespace hiclens
