#include "analysis/gaps.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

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
  std::vector<std::pair<std::ptrdiff_t, std::ptrdiff_t>> runs;
  for (auto end = usable.begin(); end != usable.end();) {
    const auto begin = std::find(end, usable.end(), 1);
    end = std::find(begin, usable.end(), 0);
    runs.emplace_back(begin - usable.begin(), end - usable.begin());
  }
  // By distance, the pixels between two runs rise, stay level and fall: four changes of slope.
  std::vector<double> pixels(distances);
  double slope = 0;
  double level = 0;
  const auto bend = [&](std::ptrdiff_t distance, double change) {
    if (distance < 0) {
      slope += change;
      level -= change * static_cast<double>(distance);
    } else if (distance < std::ssize(pixels)) {
      pixels[distance] += change;
    }
  };
  for (auto row = runs.begin(); row != runs.end(); ++row) {
    for (auto column = row; column != runs.end() && column->first - row->second < std::ssize(pixels);
         ++column) {
      bend(column->first - row->second, 1);
      bend(column->first - row->first, -1);
      bend(column->second - row->second, -1);
      bend(column->second - row->first, 1);
    }
  }
  for (double& count : pixels) {
    slope += std::exchange(count, level);
    level += slope;
  }
  if (!pixels.empty()) pixels.front() = 0;
  return pixels;
}

}  // namespace hiclens
