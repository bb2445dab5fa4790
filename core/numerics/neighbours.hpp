#pragma once

#include <vector>

#include "base/job.hpp"
#include "numerics/matrix.hpp"

namespace hiclens {

struct Neighbour {
  std::size_t cell;
  double distance;
};

/// For each row its `count` nearest others, nearest first. Of equally near ones, the earlier row comes first.
[[nodiscard]] std::vector<std::vector<Neighbour>> nearest_neighbours(const Matrix& points, std::size_t count,
                                                                     const Job& job);

}  // namespace hiclens
