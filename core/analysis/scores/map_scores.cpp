#include "analysis/scores/map_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/random_walk.hpp"
#include "analysis/scores/schicedrn_scores.hpp"
#include "contacts/band.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

/// The pixels of the upper triangle within the reach, with room around them for a filter of `radius`.
Band upper_band(const ContactMap& map, BinRange bins, BinRange rows, BinCount reach, Bin radius,
                const Job& job) {
  Band band(rows.widened(radius, radius), BinRange{1, reach}.widened(2 * radius, 2 * radius));
  const BinRange read = band.rows().within(bins);
  for (const Pixel& pixel : map.fetch(read, read.widened(0, reach).within(bins), job)) {
    if (pixel.distance() > 0 && pixel.distance() < reach)
      band.at(pixel.row, pixel.distance()) = static_cast<float>(pixel.value);
  }
  return band;
}

struct Moments {
  double count = 0;
  double x = 0;
  double y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;

  void add(double first, double second) {
    count += first != 0 || second != 0 ? 1 : 0;
    x += first;
    y += second;
    xx += first * first;
    yy += second * second;
    xy += first * second;
  }

  /// 0 if just one is constant. If both are, they have their contacts in the same places, and agree.
  [[nodiscard]] double correlation() const {
    const double spread_x = xx - (x * x / count);
    const double spread_y = yy - (y * y / count);
    const bool x_varies = spread_x > 1e-12 * xx;
    const bool y_varies = spread_y > 1e-12 * yy;
    if (x_varies && y_varies) return (xy - (x * y / count)) / std::sqrt(spread_x * spread_y);
    return !x_varies && !y_varies && x > 0 && y > 0 ? 1 : 0;
  }
};

/// Runs of rows that keep a band in a core's cache.
template <typename Visit>
void for_each_run(BinRange bins, Visit visit) {
  constexpr Bin run = 256;
  for (Bin first = bins.begin; first < bins.end; first += run) visit(bins.within({first, first + run}));
}

Band product_of(Band first, const Band& second) {
  std::ranges::transform(first.values(), second.values(), first.values().begin(), std::multiplies());
  return first;
}

double mean_ssim(const ContactMap& map, const ContactMap& reference, BinRange bins, BinCount reach,
                 std::array<double, 2> scales, const Job& job) {
  const auto radius = static_cast<Bin>(ssim_kernel().size() / 2);
  const BinRange inner = bins.widened(-radius, -radius);
  const BinRange distances{1, reach >= bins.size() ? reach : reach - (2 * radius)};
  double sum = 0;
  double count = 0;
  for_each_run(inner, [&](BinRange rows) {
    const auto scaled = [&](const ContactMap& from, double scale) {
      Band band =
          read_band(from, bins, rows.widened(radius, radius), distances.widened(2 * radius, 2 * radius), job);
      for (float& value : band.values()) value *= static_cast<float>(scale);
      return band;
    };
    const Band x = scaled(map, scales[0]);
    const Band y = scaled(reference, scales[1]);
    const auto mean = [&](const Band& band) { return blurred(band, ssim_kernel(), rows, distances); };
    const std::array means{mean(x), mean(y), mean(product_of(x, x)), mean(product_of(y, y)),
                           mean(product_of(x, y))};
    for (Bin row = rows.begin; row < rows.end; ++row) {
      for (Bin at = 1; at < std::min(distances.end, inner.end - row); ++at, ++count) {
        sum += ssim_of(means[0].at(row, at), means[1].at(row, at), means[2].at(row, at), means[3].at(row, at),
                       means[4].at(row, at));
      }
    }
  });
  return sum / count;
}

}  // namespace

Bin hicrep_smoothing(Bp resolution) {
  constexpr std::array<std::pair<Bp, Bin>, 4> recommended{
      {{10'000, 20}, {25'000, 10}, {40'000, 5}, {100'000, 3}}};
  for (const auto& [size, half_width] : recommended) {
    if (resolution <= size) return half_width;
  }
  return resolution < 500'000 ? 2 : 1;
}

double hicrep_score(const ContactMap& first, const ContactMap& second, BinRange bins, BinCount reach,
                    BinCount smoothing, const Job& job) {
  reach = std::min(reach, bins.size());
  const std::vector<float> box((2 * smoothing) + 1, 1);
  // One over the bins that the filter covers around each bin.
  std::vector<double> shares;
  for (Bin bin = bins.begin; bin < bins.end; ++bin)
    shares.push_back(1.0 / bins.within({bin - smoothing, bin + smoothing + 1}).size());
  std::vector<Moments> strata(std::max(reach, 1));
  for_each_run(bins, [&](BinRange rows) {
    const Band x = blurred(upper_band(first, bins, rows, reach, smoothing, job), box, rows, {1, reach});
    const Band y = blurred(upper_band(second, bins, rows, reach, smoothing, job), box, rows, {1, reach});
    for (Bin row = rows.begin; row < rows.end; ++row) {
      for (Bin at = 1; at < std::min(reach, bins.end - row); ++at) {
        const double share = shares[row - bins.begin] * shares[row + at - bins.begin];
        strata[at].add(share * x.at(row, at), share * y.at(row, at));
      }
    }
  });
  double sum = 0;
  double weights = 0;
  for (const Moments& stratum : strata) {
    if (stratum.count < 2) continue;
    sum += (stratum.count + 1) * stratum.correlation();
    weights += stratum.count + 1;
  }
  return sum / weights;
}

double genomedisco_score(const ContactMap& first, const ContactMap& second, BinRange bins, BinCount reach,
                         const Job& job) {
  const auto walk_on = [&](const ContactMap& map) {
    Pixels pixels = cis_pixels(map, bins, job.quiet());
    std::erase_if(pixels, [reach](const Pixel& pixel) { return pixel.distance() >= reach; });
    return RandomWalk::by_root_coverage(std::move(pixels), bins.size());
  };
  const std::array walks{walk_on(first), walk_on(second)};
  std::vector<double> distances(walks[0].strips());
  job.for_each(distances.size(), [&](std::size_t strip) {
    const RandomWalk::Strip x = walks[0].power(strip, 3);
    distances[strip] = std::transform_reduce(x.begin(), x.end(), walks[1].power(strip, 3).begin(), 0.0,
                                             std::plus(), [](float a, float b) { return std::abs(a - b); });
  });
  return 1 - (2 * std::reduce(distances.begin(), distances.end()) /
              (walks[0].occupied_bins() + walks[1].occupied_bins()));
}

PixelScores pixel_scores(const ContactMap& map, const ContactMap& reference, BinRange bins, BinCount reach,
                         const Job& job) {
  reach = std::min(reach, bins.size());
  Moments all;
  double peak = 0;
  for_each_run(bins, [&](BinRange rows) {
    const Band x = upper_band(map, bins, rows, reach, 0, job);
    const Band y = upper_band(reference, bins, rows, reach, 0, job);
    for (std::size_t at = 0; at < x.values().size(); ++at) {
      all.add(x.values()[at], y.values()[at]);
      peak = std::max<double>(peak, y.values()[at]);
    }
  });
  if (all.x <= 0 || all.y <= 0) return {missing, missing, missing, missing};
  const double scale = all.y / all.x;
  const double error = std::max((scale * scale * all.xx) - (2 * scale * all.xy) + all.yy, 0.0);
  const double mse = error / (peak * peak) / ((reach - 1) * (bins.size() - (reach / 2.0)));
  return {mse, -10 * std::log10(mse), 10 * std::log10(all.yy / error),
          mean_ssim(map, reference, bins, reach, {scale / peak, 1 / peak}, job)};
}

}  // namespace hiclens
