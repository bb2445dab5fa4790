#pragma once

#include <functional>
#include <vector>

#include "base/compiler.hpp"
#include "base/job.hpp"

namespace hiclens {

/// A position with a fourth coordinate, through which a chain can pass another or turn into its
/// mirror image. It is squeezed to 0 as a fit goes on.
using Point4 = Float4;
using Points4 = std::vector<Point4>;

[[nodiscard]] inline float squared_length(Point4 vector) {
  vector *= vector;
  return (vector[0] + vector[1]) + (vector[2] + vector[3]);
}

/// Returns the value at `points`, and adds its gradient to `gradient`.
using Objective = std::function<double(const Points4& points, Points4& gradient)>;

/// Up to `iterations` steps of L-BFGS. Returns the value reached.
double lbfgs_minimise(const Objective& objective, Points4& points, int iterations, const Job& job);

}  // namespace hiclens
