#pragma once

#include <functional>
#include <vector>

#include "base/job.hpp"
#include "structure/structure.hpp"

namespace hiclens {

/// A position with a fourth coordinate, through which a chain can pass another or turn into its
/// mirror image. It is squeezed to 0 as a fit goes on.
using Point4 [[gnu::vector_size(16)]] = float;
using Points4 = std::vector<Point4>;

[[nodiscard]] inline float squared_length(Point4 vector) {
  vector *= vector;
  return (vector[0] + vector[1]) + (vector[2] + vector[3]);
}
[[nodiscard]] inline Point flattened(Point4 point) { return {point[0], point[1], point[2]}; }

/// Returns the value at `points`, and adds its gradient to `gradient`.
using Objective = std::function<double(const Points4& points, Points4& gradient)>;

/// Up to `iterations` steps of L-BFGS. Returns the value reached.
double minimise(const Objective& objective, Points4& points, int iterations, const Job& job);

}  // namespace hiclens
