#pragma once

// How alike two maps on the same bins are within `bins` of one chromosome, by the standard
// definitions. The main diagonal is left out, and so are distances from `reach` on.

#include "contacts/contact_map.hpp"

namespace hiclens {

/// HiCRep's recommended half-width of the mean filter.
[[nodiscard]] Bin hicrep_smoothing(Bp resolution);
/// The stratum-adjusted correlation as Python's hicrep computes it, except that a diagonal that is level in
/// both maps counts as 1, not 0. NaN without contacts.
[[nodiscard]] double hicrep_score(const ContactMap& first, const ContactMap& second, BinRange bins,
                                  BinCount reach, BinCount smoothing, const Job& job);

/// From three steps of the random walk; 1 is identical. Depths are the caller's to match.
[[nodiscard]] double genomedisco_score(const ContactMap& first, const ContactMap& second, BinRange bins,
                                       BinCount reach, const Job& job);

struct PixelScores {
  double mse = 0;
  /// In decibels. Infinite for identical maps.
  double psnr = 0;
  double snr = 0;
  double ssim = 0;
};

/// `map` is scaled to the total of `reference`, and both are divided by the largest pixel of that.
/// SSIM is the mean over the pixels whose window lies inside the chromosome and the reach.
[[nodiscard]] PixelScores pixel_scores(const ContactMap& map, const ContactMap& reference, BinRange bins,
                                       BinCount reach, const Job& job);

}  // namespace hiclens
