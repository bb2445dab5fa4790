#include "analysis/expected.hpp"

#include <cmath>

#include "analysis/gaps.hpp"
#include "analysis/insulation.hpp"

namespace hiclens {
namespace {

constexpr double sigma = 0.1;  // in log10 of distance
constexpr double reach_in_sigmas = 5;

/// Exact at nodes a tenth of a sigma apart, and interpolated between them.
void smooth_part(const std::vector<double>& sums, const std::vector<double>& pixels, BinRange part,
                 std::vector<double>& smooth) {
  std::vector<double> logs(std::max(part.end, 0));
  for (BinCount distance = part.begin; distance < part.end; ++distance)
    logs[distance] = std::log10(distance) / sigma;
  for (Bin node = part.begin, before = node; node < part.end;) {
    double above = 0;
    double below = 0;
    for (BinCount distance = part.begin; distance < part.end; ++distance) {
      const double apart = logs[distance] - logs[node];
      if (std::abs(apart) > reach_in_sigmas) continue;
      const double weight = std::exp(-0.5 * apart * apart);
      above += weight * sums[distance];
      below += weight * pixels[distance];
    }
    smooth[node] = above / below;
    for (BinCount distance = before + 1; distance < node; ++distance) {
      smooth[distance] = std::lerp(smooth[before], smooth[node],
                                   (logs[distance] - logs[before]) / (logs[node] - logs[before]));
    }
    before = node;
    node = std::max(node + 1, std::min(static_cast<Bin>(node * std::pow(10, sigma / 10)), part.end - 1));
  }
}

}  // namespace

Expected expected_by_distance(const ContactMap& map, BinRange chromosome,
                              std::span<const std::uint8_t> usable, Bin edge, const Job& job) {
  std::vector<double> sums(chromosome.size());
  stream_pixels(map, chromosome, chromosome, job, [&](const Pixels& block) {
    for (const Pixel& pixel : block) {
      if (usable[pixel.row] != 0 && usable[pixel.column] != 0) sums[pixel.distance()] += pixel.value;
    }
  });
  const std::span own = usable.subspan(chromosome.begin, chromosome.size());
  std::vector<double> pixels = usable_pixels(own, own.size());
  pixels.front() = static_cast<double>(std::ranges::count(own, 1));
  Expected expected{std::vector<double>(sums.size())};
  std::ranges::transform(sums, pixels, expected.mean.begin(), std::divides());
  expected.smooth = expected.mean;
  const BinRange smoothed{ignored_diagonals, chromosome.size()};
  for (const BinRange side : {BinRange{0, edge}, BinRange{edge, max_bins}}) {
    smooth_part(sums, pixels, smoothed.within(side), expected.smooth);
  }
  return expected;
}

double expected_between(const ContactMap& map, BinRange first, BinRange second,
                        std::span<const std::uint8_t> usable, const Job& job) {
  double sum = 0;
  stream_pixels(map, first, second, job, [&](const Pixels& block) {
    for (const Pixel& pixel : block)
      sum += usable[pixel.row] != 0 && usable[pixel.column] != 0 ? pixel.value : 0;
  });
  const auto count = [&](BinRange bins) {
    return static_cast<double>(std::ranges::count(usable.subspan(bins.begin, bins.size()), 1));
  };
  return sum / (count(first) * count(second));
}

}  // namespace hiclens
