#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

namespace hiclens {

/// scImpute's values are log10(counts per million + 1.01), so this is a count of zero.
inline const double log_of_zero = std::log10(1.01);

/// One pair's values over cells, as dropouts (a gamma) and real values (a normal).
struct DropoutMixture {
  double dropout_share = 0;
  double shape = 0.5;
  double rate = 1;
  double mean = 0;
  double deviation = 0;

  /// By EM. Nothing where scImpute calls the row invalid.
  [[nodiscard]] static std::optional<DropoutMixture> fit(std::span<const double> values);

  /// Marks the values that are at most the mean, and dropouts with a chance above `threshold`.
  void mark_dropouts(std::span<const double> values, double threshold, std::span<std::uint8_t> marks) const;
};

}  // namespace hiclens
