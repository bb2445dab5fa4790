#pragma once

#include <span>
#include <vector>

#include "base/job.hpp"

namespace hiclens {

struct Eigenpair {
  double value = 0;
  /// Of length 1.
  std::vector<double> vector;
};

/// Which eigenvalues come first.
enum class EigenOrder : std::uint8_t { highest, largest_in_size };

/// The first `count` eigenvalues of a symmetric matrix with `size` rows, by Lanczos's method. There may be
/// fewer: none is zero, and of the highest none is negative.
[[nodiscard]] std::vector<Eigenpair> leading_eigenpairs(std::span<const double> matrix, std::size_t size,
                                                        std::size_t count, EigenOrder order, const Job& job);

}  // namespace hiclens
