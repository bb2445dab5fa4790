#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "structure/structure.hpp"

namespace hiclens {

/// A rotation, perhaps with a mirroring and a change of scale, and then a shift.
struct Motion {
  std::array<Point, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Point shift;
  bool mirrors = false;

  [[nodiscard]] Point operator()(Point point) const {
    return Point{dot(rows[0], point), dot(rows[1], point), dot(rows[2], point)} + shift;
  }
};

/// Contacts fix neither a structure's hand nor its size, so by default both are free.
struct Freedom {
  bool mirror = true;
  bool scale = true;
};

/// The motion that brings `moving` closest to `fixed` by least squares; a free scale makes their
/// radii of gyration equal. `weights` may be empty.
[[nodiscard]] Motion superpose(std::span<const Point> moving, std::span<const Point> fixed,
                               Freedom freedom = {}, std::span<const double> weights = {});

/// With a free scale both are brought to the size of a protein of as many residues, for which the
/// score's constant was made, and that is kept at 0.5 or more.
[[nodiscard]] double tm_score(std::vector<Point> first, std::vector<Point> second, Freedom freedom = {});

/// Spearman's, over all pairs of beads or 200,000 of them.
[[nodiscard]] double distance_correlation(std::span<const Point> first, std::span<const Point> second);

struct StructureComparison {
  /// Beads whose locus both have.
  std::size_t beads = 0;
  /// Brings the second onto the first.
  Motion motion;
  /// In bead spacings of the first.
  double rmsd = 0;
  double tm_score = 0;
  double distance_correlation = 0;

  [[nodiscard]] std::string describe() const;
};

/// Beads are matched by locus, those of the coarser structure with the finer's at their middles.
/// Refuses structures that share fewer than four.
[[nodiscard]] StructureComparison compare_structures(const Structure& first, const Structure& second);

}  // namespace hiclens
