#pragma once

#include "analysis/cell_profile.hpp"
#include "contacts/band.hpp"

namespace hiclens::lens {

/// All that the network is shown about one window of the band.
struct Input {
  /// Off-diagonal counts; its rows and distances are the window's.
  Band counts;
  /// [row / 2][distance / 2][row % 2][distance % 2][pixel_features]
  std::vector<float> pixels;
  /// [bin][track_features]: the window's rows, then its columns, each with context on both sides.
  std::vector<float> tracks;
  /// [distance][distance_features]
  std::vector<float> distances;
  std::vector<float> log_expected;
  std::vector<float> cell;
};

/// A window to learn from: predict `hidden` from `input`.
struct Example {
  Input input;
  Band hidden;
  /// How much each pixel counts in the loss; 0 where nothing is predicted.
  Band weights;
  /// Hidden contacts to expect for each one that was seen.
  float hidden_per_seen = 1;
};

/// The window may reach past the chromosome's ends.
[[nodiscard]] Input make_input(const CellProfile& cell, int chromosome, BinRange rows, BinRange distances,
                               const Job& job);

/// 1 for the bins of `bins` that are usable and inside the chromosome, else 0.
[[nodiscard]] std::vector<float> usable_mask(const CellProfile& cell, int chromosome, BinRange bins);

}  // namespace hiclens::lens
