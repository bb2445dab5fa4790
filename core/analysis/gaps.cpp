#include "analysis/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hiclens {
namespace {

// An empty run is a gap when its length times the rate at which occupied bins follow each other
// passes this. Poisson noise would need about 15, but single cells' coverage is far more uneven:
// at 50, under 0.1% of the training cells' held-out contacts fall into gaps.
constexpr double least_surprise = 50;
// Deep maps: a run that lacks this many contact ends is a gap, however short.
constexpr double least_missing_ends = 150;

}  // namespace

void mark_usable_bins(std::span<const float> coverage, std::span<std::uint8_t> usable) {
  const std::size_t bins = coverage.size();
  double occupied = 0;
  double empty_runs = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    if (coverage[bin] == 0) continue;
    ++occupied;
    if (bin + 1 < bins && coverage[bin + 1] == 0) ++empty_runs;
  }
  std::ranges::fill(usable, occupied > 0 ? 1 : 0);
  const double mean = std::accumulate(coverage.begin(), coverage.end(), 0.0) / static_cast<double>(bins);
  const double rate = std::min(mean, -std::log((empty_runs + 1) / (occupied + 1)));
  for (std::size_t begin = 0, end = 0; begin < bins; begin = end + 1) {
    end = begin;
    while (end < bins && coverage[end] == 0) ++end;
    const auto length = static_cast<double>(end - begin);
    if (length * rate >= least_surprise || length * mean >= least_missing_ends) {
      std::ranges::fill(usable.subspan(begin, end - begin), 0);
    }
  }
}

std::vector<double> usable_pixels(std::span<const std::uint8_t> usable, std::size_t distances) {
  std::vector<double> pixels(distances);
  for (std::size_t distance = 1; distance < std::min(distances, usable.size()); ++distance) {
    std::uint32_t both = 0;
    for (std::size_t bin = 0; bin + distance < usable.size(); ++bin)
      both += usable[bin] & usable[bin + distance];
    pixels[distance] = both;
  }
  return pixels;
}

}  // namespace hiclens
