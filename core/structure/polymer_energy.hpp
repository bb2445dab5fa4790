#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "numerics/lbfgs.hpp"
#include "structure/structure.hpp"

namespace hiclens {

/// Two beads that are held near each other.
struct Restraint {
  std::int32_t first;
  std::int32_t second;
  float stiffness;
};

/// Beads on a string, which repel each other softly and are drawn together by restraints.
/// Neighbours on a chain lie a little over one unit apart.
class PolymerEnergy {
 public:
  /// Beads repel within this distance; restraints pull beyond that one.
  static constexpr float repulsion_range = 2;
  static constexpr float slack = 1.2;
  /// Of the restraints that join a chain.
  static constexpr float backbone_stiffness = 60;

  std::vector<Restraint> restraints;
  /// The energy is this times the sum of the squared fourth coordinates…
  float flattening = 0;
  /// …and this times the squared distances from the origin.
  float centring = 0;

  double operator()(const Points4& points, Points4& gradient);
  double relax(Points4& points, int iterations, const Job& job) {
    return lbfgs_minimise(std::ref(*this), points, iterations, job);
  }

  /// Calls `visit(first, second, distance)` for the pairs within the range of repulsion.
  void for_each_close_pair(const Points4& points,
                           const std::function<void(std::int32_t, std::int32_t, float)>& visit);

 private:
  void update_neighbours(const Points4& points);

  /// Pairs that were within the range and a margin of each other at `listed_at_`, in runs that share their
  /// first bead.
  std::vector<std::int32_t> neighbours_;
  std::vector<std::pair<std::int32_t, std::size_t>> run_ends_;
  Points4 listed_at_;
};

}  // namespace hiclens
