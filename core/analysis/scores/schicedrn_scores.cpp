#include "analysis/scores/schicedrn_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "contacts/band.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

Tile multiplied(const Tile& left, const Tile& right) {
  Tile product{};
  for (Bin row = 0; row < tile_side; ++row) {
    for (Bin step = 0; step < tile_side; ++step) {
      const float factor = left[(row * tile_side) + step];
      if (factor == 0) continue;
      for (Bin column = 0; column < tile_side; ++column)
        product[(row * tile_side) + column] += factor * right[(step * tile_side) + column];
    }
  }
  return product;
}

/// With zeros beyond the edges.
Tile window_means(const Tile& tile) {
  static const Tile window = [] {
    Tile weights{};
    const auto radius = static_cast<Bin>(ssim_kernel().size() / 2);
    for (Bin at = 0; float& weight : weights) {
      const Bin offset = std::abs((at / tile_side) - (at % tile_side));
      weight = offset <= radius ? ssim_kernel()[radius + offset] : 0;
      ++at;
    }
    return weights;
  }();
  return multiplied(window, multiplied(tile, window));
}

double tile_ssim(const Tile& first, const Tile& second) {
  const auto mean_product = [](const Tile& a, const Tile& b) {
    Tile product;
    std::ranges::transform(a, b, product.begin(), std::multiplies());
    return window_means(product);
  };
  const std::array means{window_means(first), window_means(second), mean_product(first, first),
                         mean_product(second, second), mean_product(first, second)};
  double sum = 0;
  for (std::size_t at = 0; at < tile_pixels; ++at)
    sum += ssim_of(means[0][at], means[1][at], means[2][at], means[3][at], means[4][at]);
  return sum / tile_pixels;
}

double tile_genomedisco(Tile output, Tile target) {
  double rows = 0;
  for (Tile* tile : {&output, &target}) {
    for (Bin row = 0; row < tile_side; ++row) {
      const std::span line = std::span(*tile).subspan(row * tile_side, tile_side);
      const float sum = std::reduce(line.begin(), line.end());
      rows += sum > 0 ? 0.5 : 0;
      for (float& value : line) value /= sum != 0 ? sum : 1;
    }
    *tile = multiplied(multiplied(*tile, *tile), *tile);
  }
  const double distance =
      std::transform_reduce(output.begin(), output.end(), target.begin(), 0.0, std::plus(),
                            [](float a, float b) { return std::abs(a - b); });
  return 1 - std::fmin(distance / rows, 2);
}

/// The ScHiCEDRN article's one number for a tile's insulation.
double insulation_slope(const Tile& tile) {
  constexpr BinCount window = 21;
  constexpr Bin places = tile_side - window + 1;
  double slope = 0;
  for (Bin first = 0; first < places; ++first) {
    double sum = 0;
    for (Bin row = first; row < first + window; ++row) {
      const float* line = &tile[(row * tile_side) + first];
      sum += std::reduce(line, line + window);
    }
    slope += std::log2(sum) * (2 * first < places ? -2.0 : 2.0) / places;
  }
  return std::isfinite(slope) ? slope : 0;
}

/// `insulation_l2` is the squared difference.
SchicedrnScores score_tile(const Tile& output, const Tile& target) {
  const double error = squared_error(output, target);
  const double sum = std::reduce(target.begin(), target.end(), 0.0);
  return {.mse = error / tile_pixels,
          .ssim = tile_ssim(output, target),
          .snr = error > 0 ? sum / std::sqrt(error) : 0,
          .genomedisco = sum > 0 ? tile_genomedisco(output, target) : missing,
          .insulation_l2 = sum > 0 && !is_empty(output)
                               ? std::pow(insulation_slope(output) - insulation_slope(target), 2)
                               : 0};
}

}  // namespace

const std::vector<float>& ssim_kernel() {
  static const std::vector<float> kernel = [] {
    std::vector<float> weights = gaussian_kernel(1.5, 5);
    for (const float sum = std::reduce(weights.begin(), weights.end()); float& weight : weights)
      weight /= sum;
    return weights;
  }();
  return kernel;
}

double squared_error(const Tile& first, const Tile& second) {
  return std::transform_reduce(first.begin(), first.end(), second.begin(), 0.0, std::plus(),
                               [](double a, double b) { return (a - b) * (a - b); });
}

SchicedrnScores schicedrn_scores(std::span<const Tile> outputs, std::span<const Tile> targets,
                                 const Job& job) {
  std::vector<SchicedrnScores> tiles(outputs.size());
  job.for_each(tiles.size(), [&](std::size_t at) { tiles[at] = score_tile(outputs[at], targets[at]); });
  SchicedrnScores sum;
  std::vector<double> psnr;
  std::vector<double> ssim;
  std::vector<double> snr;
  std::vector<double> genomedisco;
  double count = 0;
  for (const SchicedrnScores& tile : tiles) {
    ++count;
    sum.mse += tile.mse;
    sum.insulation_l2 += tile.insulation_l2;
    psnr.push_back(sum.mse > 0 ? 10 * std::log10(count / sum.mse) : missing);
    ssim.push_back((sum.ssim += tile.ssim) / count);
    snr.push_back(sum.snr += tile.snr);
    genomedisco.push_back(tile.genomedisco);
  }
  return {sum.mse / count, mean_of(psnr),        mean_of(ssim),
          mean_of(snr),    mean_of(genomedisco), count > 0 ? std::sqrt(sum.insulation_l2) : missing};
}

}  // namespace hiclens
