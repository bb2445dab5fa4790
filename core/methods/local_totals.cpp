#include "methods/local_totals.hpp"

#include <array>
#include <cmath>

namespace hiclens {
namespace {

/// Scales are set at distances of 1, 4, 16, … bins, and interpolated between them.
constexpr int knots = 8;
using AtKnots = std::array<float, knots>;

/// Added to both sums, so that a patch with few contacts stays as it was predicted.
constexpr float prior_contacts = 10;

struct Place {
  int knot;
  /// From that knot (0) to the next (1).
  float along;
};

std::vector<Place> places_of(BinRange distances) {
  std::vector<Place> places;
  for (BinCount distance = distances.begin; distance < distances.end; ++distance) {
    const float level = std::min(std::log2(static_cast<float>(distance)) / 2, knots - 1.001F);
    places.push_back({static_cast<int>(level), level - std::floor(level)});
  }
  return places;
}

/// For each of `rows`, the sums over `known` rows around it, with weights that fall to 0 at the context's
/// edge.
std::vector<AtKnots> patch_sums(const Band& band, BinRange known, BinRange rows,
                                const std::vector<Place>& places) {
  std::vector<AtKnots> own(known.size());
  for (Bin row = known.begin; row < known.end; ++row) {
    AtKnots& sums = own[row - known.begin];
    for (BinCount distance = 1; const Place place : places) {
      const float value = band.at(row, distance++);
      if (value == 0) continue;
      sums[place.knot] += (1 - place.along) * value;
      sums[place.knot + 1] += place.along * value;
    }
  }
  std::vector<AtKnots> patches(rows.size());
  for (Bin row = rows.begin; row < rows.end; ++row) {
    const BinRange near = known.within({row - local_totals_context, row + local_totals_context});
    AtKnots sums{};
    for (Bin other = near.begin; other < near.end; ++other) {
      const float weight = 1 - (static_cast<float>(std::abs(other - row)) / local_totals_context);
      for (int knot = 0; knot < knots; ++knot) sums[knot] += weight * own[other - known.begin][knot];
    }
    patches[row - rows.begin] = sums;
  }
  return patches;
}

}  // namespace

Band with_local_totals(const Band& predicted, const Band& counts, BinRange rows) {
  const std::vector<Place> places = places_of(predicted.distances());
  const std::vector<AtKnots> wanted = patch_sums(counts, predicted.rows(), rows, places);
  const std::vector<AtKnots> present = patch_sums(predicted, predicted.rows(), rows, places);
  Band scaled(rows, predicted.distances());
  for (Bin row = rows.begin; row < rows.end; ++row) {
    AtKnots scales;
    for (int knot = 0; knot < knots; ++knot) {
      scales[knot] = (wanted[row - rows.begin][knot] + prior_contacts) /
                     (present[row - rows.begin][knot] + prior_contacts);
    }
    for (BinCount distance = 1; const auto [knot, along] : places) {
      scaled.at(row, distance) =
          predicted.at(row, distance) * (scales[knot] + (along * (scales[knot + 1] - scales[knot])));
      ++distance;
    }
  }
  return scaled;
}

void match_diagonal_totals(Band& predicted, const CellProfile& cell, const Job& job) {
  const BinRange rows = predicted.rows();
  const BinRange distances = predicted.distances();
  const Band counts = read_band(*cell.map, rows, rows, distances, job);
  const Band decay = decay_band(cell, cell.map->bins().chromosome_of(rows.begin), rows, distances);
  struct Totals {
    double raw = 0;
    double smooth = 0;
    double predicted = 0;
  };
  std::vector<Totals> totals(distances.end);
  for (Bin row = rows.begin; row < rows.end; ++row) {
    for (BinCount distance = 1; distance < distances.end; ++distance) {
      totals[distance].raw += decay.at(row, distance) > 0 ? counts.at(row, distance) : 0;
      totals[distance].smooth += decay.at(row, distance);
      totals[distance].predicted += predicted.at(row, distance);
    }
  }
  for (Bin row = rows.begin; row < rows.end; ++row) {
    for (BinCount distance = 1; distance < distances.end; ++distance) {
      const auto [raw, smooth, present] = totals[distance];
      float& value = predicted.at(row, distance);
      // A diagonal on which the method gives nothing keeps its contacts.
      value = present > 0 ? static_cast<float>(value * (smooth < prior_contacts ? smooth : raw) / present)
                          : counts.at(row, distance);
    }
  }
}

}  // namespace hiclens
