#include "analysis/crane.hpp"

#include <cmath>

#include "analysis/insulation.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

std::vector<double> valley_strengths(std::span<const double> score, Bin span) {
  const auto bins = static_cast<Bin>(score.size());
  std::vector<double> slope(bins, missing);
  for (Bin bin = span; bin + span < bins; ++bin) {
    slope[bin] = mean_of(score.subspan(bin - span, span)) - mean_of(score.subspan(bin + 1, span));
  }
  // The slope is NaN at both ends, which stops the walks.
  std::vector<double> strength(bins, missing);
  for (Bin bin = 1; bin < bins; ++bin) {
    if (slope[bin - 1] > 0 && slope[bin] <= 0 && !std::isnan(score[bin])) {
      Bin left = bin - 1;
      Bin right = bin;
      while (slope[left - 1] >= slope[left]) --left;
      while (slope[right + 1] <= slope[right]) ++right;
      if (slope[left] - slope[right] >= least_crane_strength) strength[bin] = slope[left] - slope[right];
    }
  }
  return strength;
}

}  // namespace

CraneInsulation crane_insulation(const ContactMap& map, BinRange chromosome, BinCount window,
                                 std::span<const std::uint8_t> usable, const Job& job) {
  std::vector<double> score = sum_squares(map, chromosome, {1, window + 1}, usable, job);
  const auto usable_from = [&](Bin first) {
    return static_cast<double>(std::ranges::count(usable.subspan(first, window), 1));
  };
  for (Bin bin = 0; bin < chromosome.size(); ++bin) {
    const bool inside = bin >= window && bin + window < chromosome.size();
    const double pixels = inside ? usable_from(bin - window) * usable_from(bin + 1) : 0;
    score[bin] = 2 * pixels >= window * window ? score[bin] / pixels : missing;
  }
  const double mean = mean_of(score);
  for (double& value : score) value = value > 0 ? std::log2(value / mean) : missing;
  return {score, valley_strengths(score, std::max(window / 5, 1))};
}

}  // namespace hiclens
