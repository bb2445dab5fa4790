#include "methods/smoothing/mean_filter.hpp"

namespace hiclens {
namespace {

class MeanFilterFit final : public Fit {
 public:
  explicit MeanFilterFit(Bin radius) : radius_(radius) {}

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange rows, BinCount reach,
                             const Job& job) const override {
    const BinRange bins = cell.map->bins().of(cell.map->bins().chromosome_of(rows.begin));
    const BinRange distances{1, reach};
    const Band counts = read_band(*cell.map, bins, rows.widened(radius_, radius_),
                                  distances.widened(2 * radius_, 2 * radius_), job);
    Band means = blurred(counts, std::vector<float>((2 * radius_) + 1, 1), rows, distances);
    const auto side = [&](Bin bin) {
      return static_cast<float>(std::max(bins.within({bin - radius_, bin + radius_ + 1}).size(), 1));
    };
    for (Bin row = rows.begin; row < rows.end; ++row) {
      for (BinCount distance = 1; distance < reach; ++distance)
        means.at(row, distance) /= side(row) * side(row + distance);
    }
    return means;
  }

 private:
  Bin radius_;
};

}  // namespace

Method hicrep_method() {
  return {
      .name = "hicrep",
      .label = "HiCRep filter",
      .summary =
          "The smoothing of HiCRep (Yang et al. 2017): each pixel becomes the mean of a square around it.",
      .parameters = {{"half-width", "Half-width (bins)",
                      "The square reaches this many bins to each side: HiCRep's h.", 1, 1,
                      Fit::context_distances / 2.0, Parameter::Kind::whole}},
      .origin = Method::Origin::published,
      .cost = 0.1,
      .null_method = "hicrep",
      .prepare = [](const MethodSettings& settings, const Job& /*job*/) -> FitPtr {
        return std::make_shared<MeanFilterFit>(static_cast<Bin>(settings.parameters.at("half-width")));
      }};
}

}  // namespace hiclens
