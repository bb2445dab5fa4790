#include "numerics/neighbours.hpp"

#include <algorithm>
#include <cmath>

namespace hiclens {

std::vector<std::vector<Neighbour>> nearest_neighbours(const Matrix& points, std::size_t count,
                                                       const Job& job) {
  std::vector<std::vector<Neighbour>> nearest(points.rows());
  job.for_each(nearest.size(), [&](std::size_t cell) {
    std::vector<Neighbour> all;
    all.reserve(nearest.size());
    for (std::size_t other = 0; other < nearest.size(); ++other) {
      if (other != cell) all.push_back({other, squared_distance(points, cell, other)});
    }
    const auto end = all.begin() + static_cast<std::ptrdiff_t>(std::min(count, all.size()));
    std::ranges::partial_sort(all, end, {},
                              [](const Neighbour& other) { return std::pair(other.distance, other.cell); });
    nearest[cell].assign(all.begin(), end);
    for (Neighbour& neighbour : nearest[cell]) neighbour.distance = std::sqrt(neighbour.distance);
  });
  return nearest;
}

}  // namespace hiclens
