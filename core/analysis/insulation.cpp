#include "analysis/insulation.hpp"

#include <cmath>

#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

constexpr double least_valid_share = 0.66;

/// For each value, how far the track rises between it and the nearest lower value before it.
/// NaN where there is none.
std::vector<double> rise_to_lower(const std::vector<double>& values) {
  struct Open {
    double value;
    double highest_before;  // since the entry below it on the stack
  };
  std::vector<Open> stack;
  std::vector<double> rises;
  rises.reserve(values.size());
  for (const double value : values) {
    double highest = value;
    while (!stack.empty() && stack.back().value >= value) {
      highest = std::max(highest, stack.back().highest_before);
      stack.pop_back();
    }
    rises.push_back(stack.empty() ? missing : highest - value);
    stack.push_back({value, highest});
  }
  return rises;
}

}  // namespace

// Each pixel is added to every diamond that holds it. A running sum would be quicker, but its
// rounding would turn equal diamonds into false minima and empty ones into tiny numbers.
std::vector<double> sum_squares(const ContactMap& map, BinRange chromosome, BinRange offsets,
                                std::span<const std::uint8_t> usable, const Job& job) {
  std::vector<double> sums(chromosome.size());
  const std::vector<BinRange> blocks = map.blocks(chromosome);
  job.pipeline(
      blocks.size(),
      [&](std::size_t block) {
        return map.fetch(blocks[block], blocks[block].widened(0, 2 * offsets.end).within(chromosome),
                         job.alone());
      },
      [&](const Pixels& pixels) {
        for (const Pixel& pixel : pixels) {
          const Bin row = pixel.row - chromosome.begin;
          const Bin column = pixel.column - chromosome.begin;
          if (pixel.distance() < ignored_diagonals) continue;
          if (!usable.empty() && (usable[row] == 0 || usable[column] == 0)) continue;
          const Bin last = std::min(column - offsets.begin, row + offsets.end - 1);
          for (Bin bin = std::max(row + offsets.begin, column - offsets.end + 1); bin <= last; ++bin)
            sums[bin] += pixel.value;
        }
      });
  return sums;
}

// Usable rows times usable columns, less the ignored corner.
std::vector<double> valid_diamond_pixels(Bin bins, BinCount window, std::span<const std::uint8_t> usable) {
  const auto is_usable = [&](Bin bin) {
    return bin >= 0 && bin < bins && (usable.empty() || usable[bin] != 0);
  };
  std::vector<double> before(bins + 1);
  for (Bin bin = 0; bin < bins; ++bin) before[bin + 1] = before[bin] + (is_usable(bin) ? 1 : 0);
  std::vector<double> pixels(bins);
  for (Bin bin = 0; bin < bins; ++bin) {
    pixels[bin] = (before[bin + 1] - before[std::max(bin + 1 - window, 0)]) *
                  (before[std::min(bin + window, bins)] - before[bin]);
    for (Bin up = 0; up < ignored_diagonals; ++up) {
      for (Bin right = 0; up + right < ignored_diagonals; ++right) {
        if (is_usable(bin - up) && is_usable(bin + right)) --pixels[bin];
      }
    }
  }
  return pixels;
}

bool is_mostly_valid(double valid_pixels, BinCount window) {
  constexpr Bin ignored_pixels = ignored_diagonals * (ignored_diagonals + 1) / 2;
  return valid_pixels >= least_valid_share * ((static_cast<double>(window) * window) - ignored_pixels);
}

std::vector<double> minima_prominence(std::span<const double> track) {
  std::vector<double> values;
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < track.size(); ++at) {
    if (std::isnan(track[at])) continue;
    values.push_back(track[at]);
    places.push_back(at);
  }
  const std::vector<double> left = rise_to_lower(values);
  const std::vector<double> right = rise_to_lower({values.rbegin(), values.rend()});

  std::vector<double> prominence(track.size(), missing);
  double highest_peak = missing;
  std::optional<std::size_t> deepest;
  for (std::size_t at = 1; at + 1 < values.size(); ++at) {
    if (values[at] > std::max(values[at - 1], values[at + 1]))
      highest_peak = std::fmax(highest_peak, values[at]);
    if (values[at] >= std::min(values[at - 1], values[at + 1])) continue;
    prominence[places[at]] = std::fmin(left[at], right[values.size() - 1 - at]);
    if (!deepest && std::isnan(prominence[places[at]])) deepest = at;
  }
  if (deepest) {
    prominence[places[*deepest]] =
        (std::isnan(highest_peak) ? std::ranges::max(values) : highest_peak) - values[*deepest];
  }
  return prominence;
}

std::vector<bool> mostly_valid_bins(std::span<const std::uint8_t> usable, BinCount window) {
  std::vector<bool> valid;
  for (const double pixels : valid_diamond_pixels(static_cast<Bin>(usable.size()), window, usable))
    valid.push_back(is_mostly_valid(pixels, window));
  return valid;
}

std::vector<Dip> find_dips(const Insulation& insulation, BinCount window,
                           std::span<const std::uint8_t> usable, std::span<const double> typical_contacts) {
  const auto bins = static_cast<Bin>(insulation.score.size());
  if (std::isnan(mean_of(insulation.score))) return {};
  // An empty diamond counts as a fraction of a contact.
  constexpr double next_to_none = 0.25;
  const double empty_score = std::min(std::log2(next_to_none / median(insulation.contacts)), -1.0);
  std::vector<double> track(bins, missing);
  for (Bin bin = 0; bin < bins; ++bin) {
    if (is_mostly_valid(insulation.valid_pixels[bin], window))
      track[bin] = insulation.contacts[bin] > 0 ? insulation.score[bin] : empty_score;
  }
  for (Bin first = 0, end = 0; first < bins; first = end) {
    const double level = track[first];
    end = first + 1;
    while (end < bins && track[end] == level) ++end;
    std::fill(track.begin() + first, track.begin() + end, missing);
    // Floors at one level would have no prominence over each other, so the wider and then the later is
    // deeper.
    constexpr double tie_breaker = 1e-9;
    const bool may_tie = end - first > 1 || level == empty_score;
    track[(first + end - 1) / 2] = level - (may_tie ? tie_breaker * (end - first + (1.0 * first / bins)) : 0);
  }
  const std::vector<double> strengths = minima_prominence(track);
  // Uncorrected counts are scored over gaps too, but a dip that a gap causes is no boundary.
  const std::vector<bool> outside_gaps = mostly_valid_bins(usable, window);
  std::vector<Dip> dips;
  for (Bin bin = 0; bin < bins; ++bin) {
    if (std::isnan(strengths[bin]) || !outside_gaps[bin]) continue;
    const auto root_at = [&](double score) { return std::sqrt(typical_contacts[bin] * std::exp2(score)); };
    dips.push_back(
        {LocalBin{bin}, strengths[bin], root_at(track[bin] + strengths[bin]) - root_at(track[bin])});
  }
  return dips;
}

Insulation measure_insulation(const ContactMap& map, BinRange chromosome, BinCount window,
                              std::span<const std::uint8_t> usable, const Job& job) {
  Insulation track;
  track.contacts = sum_squares(map, chromosome, {0, window}, usable, job);
  track.valid_pixels = valid_diamond_pixels(chromosome.size(), window, usable);
  track.score.resize(chromosome.size());
  std::ranges::transform(track.contacts, track.valid_pixels, track.score.begin(), std::divides());
  const double typical = median(track.score);

  std::vector<double> trusted(chromosome.size(), missing);
  for (Bin bin = 0; bin < chromosome.size(); ++bin) {
    const double score = std::log2(track.score[bin] / typical);
    track.score[bin] = std::isfinite(score) ? score : missing;
    if (is_mostly_valid(track.valid_pixels[bin], window)) trusted[bin] = track.score[bin];
  }
  track.strength = minima_prominence(trusted);
  return track;
}

}  // namespace hiclens
