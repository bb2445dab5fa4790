#pragma once

// NaN stands for a missing value, and is passed over.

#include <limits>
#include <span>
#include <vector>

namespace hiclens {

inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// `share` from 0 to 1, interpolated as NumPy does. NaN without values.
[[nodiscard]] double quantile(std::vector<double> values, double share);
[[nodiscard]] inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }
[[nodiscard]] double mean_of(std::span<const double> values);

/// Over the places where both have a value; NaN if there are too few.
[[nodiscard]] double spearman(std::span<const double> first, std::span<const double> second);

/// The chance that one of `higher` exceeds one of `lower`, with a tie as a half: the area under the ROC
/// curve. NaN if either has no value.
[[nodiscard]] double area_under_curve(std::vector<double> higher, std::vector<double> lower);
/// The L2 distance over the places where both have a value; NaN if there are none.
[[nodiscard]] double l2_distance(std::span<const double> first, std::span<const double> second);

/// A mean with its 95% interval by Student's t, which is NaN for fewer than three values.
struct Interval {
  double mean = missing;
  double low = missing;
  double high = missing;
};

[[nodiscard]] Interval mean_interval(std::span<const double> values);

}  // namespace hiclens
