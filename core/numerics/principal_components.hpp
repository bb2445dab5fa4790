#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/job.hpp"
#include "numerics/matrix.hpp"

namespace hiclens {

/// A row of scores for each item, and each component's sum of squares, largest first.
struct Components {
  Matrix scores;
  Vector variances;
};

/// Exact, from the items' products with each other, which need not be centred. All components.
[[nodiscard]] Components components_of_gram(Matrix gram);

/// The scores of the first `count` of those. Exact up to a thousand items, and beyond that by subspace
/// iteration.
[[nodiscard]] Matrix leading_scores_of_gram(Matrix gram, std::ptrdiff_t count, const Job& job);

/// `fill(item, features)` is called for each item in each of a dozen passes, from many threads, so
/// time is linear in the items and memory independent of them. By seeded subspace iteration.
[[nodiscard]] Components streamed_components(std::size_t items, std::size_t features,
                                             const std::function<void(std::size_t, std::span<double>)>& fill,
                                             std::size_t count, const Job& job);

[[nodiscard]] Matrix first_columns(const Matrix& matrix, std::ptrdiff_t count);

}  // namespace hiclens
