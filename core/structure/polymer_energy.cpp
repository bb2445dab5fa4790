#include "structure/polymer_energy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hiclens {
namespace {

constexpr float margin = 0.4;
constexpr float repulsion = 0.8;
/// Stretched further than this a restraint pulls no harder, so that a wrong contact cannot tear the fold.
constexpr float stretch_limit = 0.6;

/// Beads sorted into cubes, so that a row of three cubes is one run of them.
struct Grid {
  std::array<int, 3> sides{};
  std::vector<int> cubes;
  std::vector<std::int32_t> starts;
  std::vector<std::int32_t> beads;

  Grid(const Points4& points, float least_size) : cubes(points.size()), beads(points.size()) {
    Point4 low = points.front();
    Point4 high = low;
    for (const Point4 point : points) {
      low = point < low ? point : low;
      high = point > high ? point : high;
    }
    // A spread-out start would otherwise need more cubes than there is memory.
    const Point4 extent = high - low + least_size;
    const float size = std::max(
        least_size, std::cbrt(extent[0] * extent[1] * extent[2] / static_cast<float>(8 * points.size())));
    for (int axis = 0; axis < 3; ++axis) sides.at(axis) = static_cast<int>(extent[axis] / size) + 3;
    starts.resize((static_cast<std::size_t>(sides[0]) * sides[1] * sides[2]) + 2);
    for (std::size_t bead = 0; bead < points.size(); ++bead) {
      const Point4 place = ((points[bead] - low) / size) + 1;
      cubes[bead] =
          offset(static_cast<int>(place[0]), static_cast<int>(place[1]), static_cast<int>(place[2]));
      ++starts[cubes[bead] + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::int32_t bead = 0; bead < std::ssize(points); ++bead) beads[starts[cubes[bead] + 1]++] = bead;
  }

  [[nodiscard]] int offset(int x, int y, int z) const { return (((z * sides[1]) + y) * sides[0]) + x; }
};

}  // namespace

void PolymerEnergy::update_neighbours(const Points4& points) {
  const auto stayed = [](Point4 now, Point4 then) {
    return squared_length(now - then) < margin * margin / 4;
  };
  if (std::ranges::equal(points, listed_at_, stayed)) return;
  listed_at_ = points;
  constexpr float range = repulsion_range + margin;
  const Grid grid(points, range);
  Points4 sorted;
  sorted.reserve(points.size());
  for (const std::int32_t bead : grid.beads) sorted.push_back(points[bead]);
  run_ends_.clear();
  std::size_t count = 0;
  for (std::int32_t at = 0; at < std::ssize(points); ++at) {
    // Half of the surrounding rows, so that each pair is met once.
    for (const int row :
         {0, grid.offset(0, 1, 0), grid.offset(0, -1, 1), grid.offset(0, 0, 1), grid.offset(0, 1, 1)}) {
      const int middle = grid.cubes[grid.beads[at]] + row;
      const std::int32_t end = grid.starts[middle + 2];
      const std::int32_t begin = row == 0 ? at + 1 : grid.starts[middle - 1];
      if (neighbours_.size() < count + end - begin) neighbours_.resize(2 * (count + end - begin));
      for (std::int32_t other = begin; other < end; ++other) {
        neighbours_[count] = grid.beads[other];
        count += squared_length(sorted[other] - sorted[at]) < range * range ? 1 : 0;
      }
    }
    run_ends_.emplace_back(grid.beads[at], count);
  }
}

double PolymerEnergy::operator()(const Points4& points, Points4& gradient) {
  update_neighbours(points);
  double energy = 0;
  const Point4 pull{centring, centring, centring, flattening};
  for (std::size_t at = 0; const auto [bead, end] : run_ends_) {
    const Point4 point = points[bead];
    Point4 own = 2 * pull * point;
    float overlaps = 0;
    for (; at < end; ++at) {
      const Point4 apart = point - points[neighbours_[at]];
      const float depth = (repulsion_range * repulsion_range) - squared_length(apart);
      const float overlap = (depth + std::abs(depth)) / 2;  // without a branch, which would be a coin toss
      overlaps += overlap * overlap;
      const Point4 push = (4 * repulsion * overlap) * apart;
      own -= push;
      gradient[neighbours_[at]] += push;
    }
    gradient[bead] += own;
    energy += (repulsion * overlaps) + (centring * dot(flattened(point), flattened(point))) +
              (flattening * point[3] * point[3]);
  }
  for (const auto [first, second, stiffness] : restraints) {
    const Point4 apart = points[first] - points[second];
    const float length = std::sqrt(squared_length(apart)) + 1e-9F;
    const float stretch = std::max(length - slack, 0.0F);
    const float felt = std::min(stretch, stretch_limit);
    energy += stiffness * felt * ((2 * stretch) - felt);
    const Point4 force = (2 * stiffness * felt / length) * apart;
    gradient[first] += force;
    gradient[second] -= force;
  }
  return energy;
}

void PolymerEnergy::for_each_close_pair(const Points4& points,
                                        const std::function<void(std::int32_t, std::int32_t, float)>& visit) {
  update_neighbours(points);
  for (std::size_t at = 0; const auto [bead, end] : run_ends_) {
    for (; at < end; ++at) {
      const float length = std::sqrt(squared_length(points[bead] - points[neighbours_[at]]));
      if (length < repulsion_range) visit(bead, neighbours_[at], length);
    }
  }
}

}  // namespace hiclens
