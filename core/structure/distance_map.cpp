#include "structure/distance_map.hpp"

#include <limits>

namespace hiclens {
namespace {

/// A pixel of 0 would count as empty.
constexpr double least_distance = 0.01;
/// In bead spacings; far more than any nucleus spans.
constexpr float far_apart = 10'000;

class DistanceMap final : public ContactMap {
 public:
  DistanceMap(Bins bins, std::vector<std::vector<Point>> copies)
      : ContactMap(std::move(bins)), copies_(std::move(copies)) {}

  [[nodiscard]] Bin block_rows() const override { return std::max(250'000 / bins().size(), 16); }
  [[nodiscard]] std::size_t bytes() const override { return copies_.size() * 64; }

 private:
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& /*job*/) const override {
    Pixels pixels;
    for (Bin row = rows.begin; row < rows.end; ++row) {
      for (Bin column = std::max(row, columns.begin); column < columns.end && !copies_[row].empty();
           ++column) {
        double nearest = std::numeric_limits<double>::infinity();
        for (const Point first : copies_[row]) {
          for (const Point second : copies_[column])
            nearest = std::min<double>(nearest, distance(first, second));
        }
        if (nearest < far_apart / 2) pixels.push_back({row, column, std::max(nearest, least_distance)});
      }
    }
    return pixels;
  }

  std::vector<std::vector<Point>> copies_;
};

}  // namespace

MapPtr distance_map(const Structure& structure, const Bins& bins, std::vector<std::uint8_t>& usable) {
  std::vector<std::vector<Point>> copies(bins.size());
  usable.assign(bins.size(), 0);
  const auto unit = static_cast<float>(1 / structure.spacing());
  for (int chromosome = 0; chromosome < bins.genome().size(); ++chromosome) {
    for (const int chain : structure.chains_of(bins.genome()[chromosome].name)) {
      for (Bin bin = bins.of(chromosome).begin; bin < bins.of(chromosome).end; ++bin) {
        const Region region = bins.region_of(bin);
        const auto bead = structure.bead_at(chain, (region.start + region.end) / 2);
        if (!bead) continue;
        Point point = structure.points[*bead] * unit;
        // Homologues that stand alone are moved apart, so that only distances within each count.
        if (structure.is_one_chromosome()) point.x += far_apart * static_cast<float>(chain);
        copies[bin].push_back(point);
        usable[bin] = 1;
      }
    }
  }
  return std::make_shared<DistanceMap>(bins, std::move(copies));
}

}  // namespace hiclens
