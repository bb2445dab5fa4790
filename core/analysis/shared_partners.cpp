#include "analysis/shared_partners.hpp"

#include <limits>
#include <numeric>

namespace hiclens {
namespace {

constexpr std::uint32_t widest_grid = 48;

/// `touches` are (place, bin) as one number each. Adds 1 for each pair of bins with the same place.
void count_pairs(std::vector<std::uint64_t>& touches, Band& band) {
  std::ranges::sort(touches);
  touches.erase(std::ranges::unique(touches).begin(), touches.end());
  const BinRange rows = band.rows();
  const BinRange distances = band.distances();
  for (auto first = touches.begin(); first != touches.end(); ++first) {
    const auto row = static_cast<Bin>(*first & 0xffffffffU);
    // Another place is at least 2^32 - max_bins further on, so it ends the loop too.
    for (auto second = first + 1;
         second != touches.end() && *second - *first < static_cast<std::uint64_t>(distances.end); ++second) {
      const auto distance = static_cast<Bin>(*second - *first);
      if (rows.contains(row) && distance >= distances.begin) ++band.at(row, distance);
      if (-distance >= distances.begin && rows.contains(row + distance)) ++band.at(row + distance, -distance);
    }
  }
}

}  // namespace

PartnerIndex::PartnerIndex(const Bins& bins, const std::vector<std::pair<Bin, Bin>>& pairs) {
  std::vector<std::uint32_t> starts(bins.size() + 1);
  for (const auto& [row, column] : pairs) {
    ++starts[row + 1];
    ++starts[column + 1];
  }
  const std::size_t occupied = starts.size() - std::ranges::count(starts, 0);
  if (pairs.empty() || pairs.size() > most_pixels_per_bin * occupied) return;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  starts_ = starts;

  std::vector<std::uint32_t> places;
  places.reserve(bins.size());
  for (int chromosome = 0; chromosome < bins.genome().size(); ++chromosome) {
    std::uint32_t place = places.empty() ? 0 : ((places.back() / widest_grid) + 2) * widest_grid;
    for (Bin bin = 0; bin < bins.of(chromosome).size(); ++bin) places.push_back(place++);
  }
  partners_.resize(2 * pairs.size());
  for (const auto& [row, column] : pairs) {
    const bool cis = static_cast<Bin>(places[column] - places[row]) == column - row;
    const BinCount distance = cis ? column - row : std::numeric_limits<Bin>::max();
    partners_[starts[row]++] = {places[column], distance};
    partners_[starts[column]++] = {places[row], distance};
  }
}

Band PartnerIndex::shared(BinRange chromosome, BinRange rows, BinRange distances, PartnerScale scale) const {
  Band band(rows, distances);
  if (empty()) return band;
  const BinRange bins = rows.widened(std::max(-distances.begin, 0), distances.end).within(chromosome);
  const auto width = static_cast<std::uint32_t>(scale.width);
  std::vector<std::uint64_t> touches;
  for (const std::uint32_t shift : {0U, width / 2}) {
    touches.clear();
    for (Bin bin = bins.begin; bin < bins.end; ++bin) {
      for (std::uint32_t at = starts_[bin]; at < starts_[bin + 1]; ++at) {
        if (partners_[at].distance < scale.least_distance) continue;
        touches.push_back((std::uint64_t{(partners_[at].place + shift) / width} << 32U) + bin);
      }
    }
    count_pairs(touches, band);
  }
  return band;
}

}  // namespace hiclens
