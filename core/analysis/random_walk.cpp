#include "analysis/random_walk.hpp"

#include <cmath>
#include <numeric>

#include "base/compiler.hpp"
#include "base/error.hpp"

namespace hiclens {
namespace {

/// Steps times bins: about a minute for each power on one core.
constexpr double most_work = 2e12;

HICLENS_VECTORISED void multiply(std::span<const std::size_t> starts, const RandomWalk::Step* steps,
                                 const float* values, float* out) {
  for (std::size_t row = 0; row + 1 < starts.size(); ++row, out += RandomWalk::strip_width) {
    Lanes left{};
    Lanes right{};
    for (std::size_t at = starts[row]; at < starts[row + 1]; ++at) {
      const float* from = values + (std::size_t{RandomWalk::strip_width} * steps[at].to);
      Lanes part;
      load(from, part);
      left += steps[at].chance * part;
      load(from + lane_count, part);
      right += steps[at].chance * part;
    }
    // Far bins would otherwise sink to denormal numbers, which are very slow.
    store(left > 1e-20F ? left : 0, out);
    store(right > 1e-20F ? right : 0, out + lane_count);
  }
}

std::vector<double> coverage_of(const Pixels& pixels, Bin bins) {
  std::vector<double> sums(bins);
  for (const Pixel& pixel : pixels) {
    for (const Bin end : {pixel.row, pixel.column}) sums[end] += pixel.distance() > 0 ? pixel.value : 0;
  }
  return sums;
}

}  // namespace

Pixels cis_pixels(const ContactMap& map, BinRange bins, const Job& job) {
  Pixels pixels;
  stream_pixels(map, bins, bins, job, [&](const Pixels& block) {
    for (const Pixel& pixel : block)
      pixels.push_back({pixel.row - bins.begin, pixel.column - bins.begin, pixel.value});
  });
  return pixels;
}

RandomWalk::RandomWalk(const Pixels& pixels, Bin bins, EmptyBins empty) : starts_(bins + 2) {
  if (2.0 * static_cast<double>(pixels.size()) * bins > most_work)
    throw UserError(
        "A random walk on so fine and deep a map would take hours. Choose a coarser resolution or a region.");
  const std::vector<double> sums = coverage_of(pixels, bins);
  const auto for_each_step = [&](auto visit) {
    for (const Pixel& pixel : pixels) {
      if (pixel.distance() == 0 || pixel.value <= 0) continue;
      visit(pixel.row, Step{pixel.column, static_cast<float>(pixel.value / sums[pixel.row])});
      visit(pixel.column, Step{pixel.row, static_cast<float>(pixel.value / sums[pixel.column])});
    }
    for (Bin bin = 0; bin < bins && empty == EmptyBins::stay; ++bin) {
      if (sums[bin] == 0) visit(bin, Step{bin, 1});
    }
  };
  for_each_step([&](Bin from, Step /*step*/) { ++starts_[from + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  steps_.resize(starts_.back());
  for_each_step([&](Bin from, Step step) { steps_[starts_[from + 1]++] = step; });
  starts_.pop_back();
}

RandomWalk RandomWalk::by_root_coverage(Pixels pixels, Bin bins) {
  std::erase_if(pixels, [](const Pixel& pixel) { return pixel.distance() == 0 || pixel.value <= 0; });
  const std::vector<double> sums = coverage_of(pixels, bins);
  for (Pixel& pixel : pixels) pixel.value /= std::sqrt(sums[pixel.row] * sums[pixel.column]);
  return {pixels, bins, EmptyBins::lead_nowhere};
}

double RandomWalk::occupied_bins() const {
  return std::inner_product(starts_.begin() + 1, starts_.end(), starts_.begin(), 0.0, std::plus(),
                            std::greater());
}

void RandomWalk::add_identity(std::size_t strip, float amount, Strip& values) const {
  for (Bin at = 0, bin = static_cast<Bin>(strip) * strip_width; at < strip_width && bin < size(); ++at, ++bin)
    values[(bin * strip_width) + at] += amount;
}

RandomWalk::Strip RandomWalk::times(const Strip& values) const {
  Strip product(values.size());
  multiply(starts_, steps_.data(), values.data(), product.data());
  return product;
}

RandomWalk::Strip RandomWalk::power(std::size_t strip, int steps) const {
  Strip values(static_cast<std::size_t>(size()) * strip_width);
  add_identity(strip, 1, values);
  for (int step = 0; step < steps; ++step) values = times(values);
  return values;
}

}  // namespace hiclens
