#include "analysis/pile_up.hpp"

#include <cmath>

namespace hiclens {

void PileUp::add(const ContactMap& map, BinRange chromosome, Bin row, Bin column,
                 std::span<const std::uint8_t> usable, const Expected& expected,
                 std::span<const double> insulation, const Job& job) {
  const BinRange rows{row - flank, row + flank + 1};
  const BinRange columns{column - flank, column + flank + 1};
  if (rows.within(chromosome) != rows || columns.within(chromosome) != columns) return;
  ++places_;
  const Raster square = rasterise(map, rows, columns, 1, usable, job);
  for (Bin entry = 0; entry < side * side; ++entry) {
    if (std::isnan(square.values[entry])) continue;
    observed_[entry] += square.values[entry];
    expected_[entry] += expected.smooth[std::abs(column - row + (entry % side) - (entry / side))];
  }
  for (const BinRange bins : {rows, columns}) {
    for (Bin at = 0; at < side; ++at) {
      const double score = insulation[bins.begin - chromosome.begin + at];
      if (std::isnan(score)) continue;
      insulation_[at] += score;
      ++scored_[at];
    }
  }
}

Raster PileUp::enrichment() const {
  Raster raster{{0, side}, {0, side}, 1, std::vector<float>(observed_.size())};
  std::ranges::transform(observed_, expected_, raster.values.begin(), std::divides());
  return raster;
}

std::vector<double> PileUp::insulation() const {
  std::vector<double> means(side);
  std::ranges::transform(insulation_, scored_, means.begin(), std::divides());
  return means;
}

}  // namespace hiclens
