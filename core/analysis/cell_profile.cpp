#include "analysis/cell_profile.hpp"

#include <cmath>
#include <numeric>

#include "analysis/clumping.hpp"
#include "analysis/distance_decay.hpp"
#include "analysis/gaps.hpp"
#include "contacts/sampling.hpp"

namespace hiclens {
namespace {

/// Gathers, in one pass in row order, all that is counted from pixels.
struct Tally {
  CellProfile& cell;
  std::vector<Diagonals> diagonals;
  ClumpCounter clumps;
  std::vector<std::pair<Bin, Bin>> pairs;
  /// How many more of those the partner index could take.
  std::ptrdiff_t room_for_pairs = 0;

  void add(const Pixels& block) {
    if (block.empty()) return;
    cell.whole_counts = cell.whole_counts && has_whole_counts(block);
    const int chromosome = cell.map->bins().chromosome_of(block.front().row);
    const BinRange bins = cell.map->bins().of(chromosome);
    std::vector<double>& sums = diagonals[chromosome].contacts;
    for (const Pixel& pixel : block) {
      const auto value = static_cast<float>(pixel.value);
      const BinCount distance = pixel.distance();
      if (value < 0) {
        cell.has_negative_values = true;
        continue;
      }
      const bool cis = pixel.column < bins.end;
      if (distance == 0) {
        cell.coverage[on_diagonal][pixel.row] += value;
        continue;
      }
      if (--room_for_pairs >= 0) pairs.emplace_back(pixel.row, pixel.column);
      const bool near = cis && distance < far_distance;
      cell.coverage.at(near ? to_the_right : far_or_trans)[pixel.row] += value;
      cell.coverage.at(near ? to_the_left : far_or_trans)[pixel.column] += value;
      if (near) cell.near_contacts += pixel.value;
      if (cis && distance < std::ssize(sums)) sums[distance] += pixel.value;
      if (cis) clumps.add(pixel, bins.begin);
    }
  }
};

template <typename Value>
std::span<Value> part(std::vector<Value>& values, BinRange bins) {
  return std::span(values).subspan(bins.begin, bins.size());
}

void describe_coverage(CellProfile& cell, int chromosome) {
  const BinRange bins = cell.map->bins().of(chromosome);
  std::vector<float> total(bins.size());
  for (auto& kind : cell.coverage)
    std::ranges::transform(total, part(kind, bins), total.begin(), std::plus());
  const std::span usable = part(cell.usable, bins);
  mark_usable_bins(total, usable);
  const auto usable_bins = static_cast<double>(std::max<std::ptrdiff_t>(std::ranges::count(usable, 1), 1));
  for (int kind = 0; kind < coverage_kinds; ++kind) {
    const std::span values = part(cell.coverage.at(kind), bins);
    cell.chromosomes[chromosome].mean_coverage.at(kind) =
        static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0) / usable_bins);
  }
}

}  // namespace

CellProfile profile_cell(MapPtr map, BinCount distances, const Job& job) {
  const Bins& bins = map->bins();
  const int chromosomes = bins.genome().size();
  distances = std::max(distances, ClumpCounter::distances.end);

  CellProfile cell;
  cell.map = std::move(map);
  for (auto& kind : cell.coverage) kind.resize(bins.size());
  cell.usable.resize(bins.size());
  cell.chromosomes.resize(chromosomes);

  Tally tally{cell, std::vector<Diagonals>(chromosomes)};
  tally.room_for_pairs = static_cast<std::ptrdiff_t>(
      std::min(PartnerIndex::most_pixels, PartnerIndex::most_pixels_per_bin * bins.size()));
  for (int at = 0; at < chromosomes; ++at) {
    tally.diagonals[at].contacts.resize(std::min(distances, bins.of(at).size()));
  }
  stream_pixels(*cell.map, bins.all(), bins.all(), job, [&](const Pixels& block) { tally.add(block); });

  if (tally.room_for_pairs >= 0) cell.partners = PartnerIndex(bins, tally.pairs);
  job.quiet().for_each(chromosomes, [&](std::size_t at) {
    describe_coverage(cell, static_cast<int>(at));
    Diagonals& diagonals = tally.diagonals[at];
    diagonals.pixels =
        usable_pixels(part(cell.usable, bins.of(static_cast<int>(at))), diagonals.contacts.size());
  });
  std::vector<std::vector<float>> expected = smooth_decay(tally.diagonals, distances);
  for (int at = 0; at < chromosomes; ++at) cell.chromosomes[at].expected = std::move(expected[at]);
  cell.clumping = tally.clumps.against_chance(cell, tally.diagonals);
  return cell;
}

Band decay_band(const CellProfile& cell, int chromosome, BinRange rows, BinRange distances) {
  const BinRange bins = cell.map->bins().of(chromosome);
  const std::vector<float>& expected = cell.chromosomes[chromosome].expected;
  Band decay(rows, distances);
  const BinRange filled = rows.within(bins);
  for (Bin row = filled.begin; row < filled.end; ++row) {
    if (cell.usable[row] == 0) continue;
    const BinRange inside = distances.within({bins.begin - row, bins.end - row});
    for (BinCount distance = inside.begin; distance < inside.end; ++distance) {
      if (distance != 0 && cell.usable[row + distance] != 0)
        decay.at(row, distance) = expected[std::abs(distance)];
    }
  }
  return decay;
}

}  // namespace hiclens
