#pragma once

// Scores as the ScHiCEDRN article's programs compute them, tile by tile. Zeros dominate them, and
// early tiles weigh more; they are here so that results can be set beside the article's.

#include <array>
#include <span>
#include <vector>

#include "contacts/tiles.hpp"

namespace hiclens {

/// The shares of contacts that the ScHiCEDRN article keeps.
inline constexpr std::array schicedrn_ratios{0.75, 0.45, 0.1, 0.02};

struct SchicedrnScores {
  double mse = 0;
  /// These three are means of running values. The last is a running sum, so it grows with the tiles.
  double psnr = 0;
  double ssim = 0;
  double snr = 0;
  double genomedisco = 0;
  double insulation_l2 = 0;
};

[[nodiscard]] double squared_error(const Tile& first, const Tile& second);

/// NaN without tiles.
[[nodiscard]] SchicedrnScores schicedrn_scores(std::span<const Tile> outputs, std::span<const Tile> targets,
                                               const Job& job);

/// Structural similarity from a window's means of x, y, x², y² and xy, for values from 0 to 1.
[[nodiscard]] inline double ssim_of(double x, double y, double xx, double yy, double xy) {
  constexpr double c1 = 1e-4;
  constexpr double c2 = 9e-4;
  return ((2 * x * y) + c1) * ((2 * (xy - (x * y))) + c2) /
         (((x * x) + (y * y) + c1) * (xx - (x * x) + yy - (y * y) + c2));
}
/// Its window: a Gaussian of 1.5 bins that sums to 1.
[[nodiscard]] const std::vector<float>& ssim_kernel();

}  // namespace hiclens
