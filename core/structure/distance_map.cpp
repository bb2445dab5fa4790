#include "structure/distance_map.hpp"

#include <limits>

namespace hiclens {
namespace {

/// A pixel of 0 would count as empty.
constexpr double least_distance = 0.01;

class DistanceMap final : public ContactMap {
 public:
  DistanceMap(Bins bins, std::vector<std::optional<Point>> points)
      : ContactMap(std::move(bins)), points_(std::move(points)) {}

  [[nodiscard]] BinCount block_rows() const override { return std::max(250'000 / bins().size(), 16); }
  [[nodiscard]] std::size_t bytes() const override { return points_.size() * sizeof(points_[0]); }

 private:
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& /*job*/) const override {
    Pixels pixels;
    for (Bin row = rows.begin; row < rows.end; ++row) {
      for (Bin column = std::max(row, columns.begin); column < columns.end && points_[row]; ++column) {
        if (!points_[column]) continue;
        const double apart = distance(*points_[row], *points_[column]);
        pixels.push_back({row, column, std::max(apart, least_distance)});
      }
    }
    return pixels;
  }

  std::vector<std::optional<Point>> points_;
};

}  // namespace

bool has_homologues(const Structure& structure) {
  return std::ranges::any_of(
      structure.chains, [&](const Chain& chain) { return structure.chains_of(chain.chromosome).size() > 1; });
}

MapPtr distance_map(const Structure& structure, Homologue homologue, const Bins& bins,
                    std::vector<std::uint8_t>& usable) {
  std::vector<std::optional<Point>> points(bins.size());
  usable.assign(bins.size(), 0);
  const auto unit = static_cast<float>(1 / structure.spacing());
  for (int chromosome = 0; chromosome < bins.genome().size(); ++chromosome) {
    const std::vector<int> chains = structure.chains_of(bins.genome()[chromosome].name);
    for (const int chain : chains) {
      if (chains.size() > 1 && structure.chains[chain].homologue != homologue) continue;
      for (Bin bin = bins.of(chromosome).begin; bin < bins.of(chromosome).end; ++bin) {
        const Region region = bins.region_of(bin);
        const auto bead = structure.bead_at(chain, (region.start + region.end) / 2);
        if (!bead) continue;
        points[bin] = structure.points[*bead] * unit;
        usable[bin] = 1;
      }
    }
  }
  return std::make_shared<DistanceMap>(bins, std::move(points));
}

}  // namespace hiclens
