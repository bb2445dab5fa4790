#include "structure/superposition.hpp"

#include <Eigen/LU>
#include <Eigen/SVD>
#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <numeric>
#include <ranges>

#include "base/error.hpp"
#include "base/random.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

Eigen::Vector3d as_column(Point point) { return {point.x, point.y, point.z}; }

/// Kabsch's method. `covariance` sums each fixed point times the transpose of its moving one.
Motion best_rotation(const Eigen::Matrix3d& covariance, bool may_mirror) {
  const Eigen::JacobiSVD<Eigen::Matrix3d> svd(covariance, Eigen::ComputeFullU | Eigen::ComputeFullV);
  Eigen::Matrix3d left = svd.matrixU();
  const bool mirror_fits_better = left.determinant() * svd.matrixV().determinant() < 0;
  if (mirror_fits_better && !may_mirror) left.col(2) *= -1;
  const Eigen::Matrix3f turn = left.lazyProduct(svd.matrixV().transpose()).cast<float>();
  Motion motion{.mirrors = mirror_fits_better && may_mirror};
  for (int row = 0; row < 3; ++row) motion.rows.at(row) = {turn(row, 0), turn(row, 1), turn(row, 2)};
  return motion;
}

/// Reweighted least squares from a start that superposes the beads with a weight.
double refined_tm_score(std::span<const Point> first, std::span<const Point> second, bool mirror, double d0,
                        std::vector<double> weights) {
  double score = 0;
  for (int round = 0; round < 200; ++round) {
    const Motion motion = superpose(second, first, {mirror, false}, weights);
    double sum = 0;
    for (std::size_t at = 0; at < first.size(); ++at) {
      const Point apart = first[at] - motion(second[at]);
      const double closeness = 1 / (1 + (dot(apart, apart) / (d0 * d0)));
      weights[at] = closeness * closeness;
      sum += closeness / static_cast<double>(first.size());
    }
    if (sum < score + 1e-6) break;
    score = sum;
  }
  return score;
}

/// Calls `visit(bead of coarse, bead of fine)`. A chain of no homologue matches the first of any.
template <typename Visit>
void match_beads(const Structure& coarse, const Structure& fine, Visit visit) {
  std::vector<int> partners;
  for (const Chain& chain : coarse.chains) {
    const std::vector<int> copies = fine.chains_of(chain.chromosome);
    const auto same = std::ranges::find_if(copies, [&](int other) {
      return copies.size() == 1 || chain.homologue == Homologue::unknown ||
             fine.chains[other].homologue == chain.homologue;
    });
    partners.push_back(same == copies.end() ? -1 : *same);
  }
  for (std::size_t bead = 0; bead < coarse.size(); ++bead) {
    const Locus3d locus = coarse.loci[bead];
    if (const auto other = fine.bead_at(partners[locus.chain], locus.start + (coarse.resolution / 2)))
      visit(bead, *other);
  }
}

}  // namespace

Motion superpose(std::span<const Point> moving, std::span<const Point> fixed, Freedom freedom,
                 std::span<const double> weights) {
  const auto weight = [&](std::size_t at) { return weights.empty() ? 1 : weights[at]; };
  Point from;
  Point to;
  double total = 1e-30;
  for (std::size_t at = 0; at < moving.size(); ++at) {
    total += weight(at);
    from = from + ((moving[at] - from) * static_cast<float>(weight(at) / total));
    to = to + ((fixed[at] - to) * static_cast<float>(weight(at) / total));
  }
  Eigen::Matrix3d covariance = Eigen::Matrix3d::Zero();
  for (std::size_t at = 0; at < moving.size(); ++at)
    covariance.noalias() += weight(at) * as_column(fixed[at] - to) * as_column(moving[at] - from).transpose();
  Motion motion = best_rotation(covariance, freedom.mirror);
  if (const double size = freedom.scale ? radius_of_gyration(moving) : 0; size > 0) {
    for (const auto factor = static_cast<float>(radius_of_gyration(fixed) / size); Point& row : motion.rows)
      row = row * factor;
  }
  motion.shift = to - motion(from);
  return motion;
}

double tm_score(std::vector<Point> first, std::vector<Point> second, Freedom freedom) {
  const auto count = static_cast<double>(first.size());
  double d0 = (1.24 * std::cbrt(count - 15)) - 1.8;
  if (freedom.scale) {
    d0 = std::max(d0, 0.5);
    for (std::vector<Point>* points : {&first, &second}) {
      // A folded protein's radius of gyration in ångströms (Skolnick et al. 1997).
      const auto factor =
          static_cast<float>(2.2 * std::pow(count, 0.38) / std::max(radius_of_gyration(*points), 1e-9));
      for (Point& point : *points) point = point * factor;
    }
  }
  double best = 0;
  const std::size_t most_parts = first.size() > 5000 ? 2 : 8;
  for (std::size_t parts = 1; parts <= most_parts && first.size() >= 4 * parts; parts *= 2) {
    for (std::size_t part = 0; part < parts; ++part) {
      std::vector<double> weights(first.size());
      for (std::size_t at = 0; at < first.size(); ++at)
        weights[at] = at * parts / first.size() == part ? 1 : 0;
      best = std::max(best, refined_tm_score(first, second, freedom.mirror, d0, std::move(weights)));
    }
  }
  return best;
}

double distance_correlation(std::span<const Point> first, std::span<const Point> second) {
  constexpr std::size_t most_pairs = 200'000;
  std::array<std::vector<double>, 2> distances;
  const auto add = [&](std::size_t a, std::size_t b) {
    distances[0].push_back(distance(first[a], first[b]));
    distances[1].push_back(distance(second[a], second[b]));
  };
  if (first.size() * first.size() <= 2 * most_pairs) {
    for (std::size_t a = 0; a < first.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) add(a, b);
    }
  } else {
    for (Random random(0); distances[0].size() < most_pairs;) {
      const std::size_t a = uniform_below(random, std::ssize(first));
      add(a, (a + 1 + uniform_below(random, std::ssize(first) - 1)) % first.size());
    }
  }
  return spearman(distances[0], distances[1]);
}

std::string StructureComparison::describe() const {
  return std::format(
      "Over {}: RMSD {:.2f} bead spacings{}, TM-score {:.3f}, correlation of distances {:.3f}.",
      counted(beads, "shared bead"), rmsd, motion.mirrors ? " (mirrored)" : "", tm_score,
      distance_correlation);
}

StructureComparison compare_structures(const Structure& first, const Structure& second) {
  // Fixed and moving points of each part that is superposed on its own.
  std::map<int, std::array<std::vector<Point>, 2>> parts;
  const bool apart = first.is_one_chromosome() || second.is_one_chromosome();
  const bool first_is_coarser = first.resolution >= second.resolution;
  match_beads(first_is_coarser ? first : second, first_is_coarser ? second : first,
              [&](std::size_t coarse, std::size_t fine) {
                const std::size_t own = first_is_coarser ? coarse : fine;
                auto& [fixed, moving] = parts[apart ? first.loci[own].chain : 0];
                fixed.push_back(first.points[own]);
                moving.push_back(second.points[first_is_coarser ? fine : coarse]);
              });
  StructureComparison found;
  for (const auto& [fixed, moving] : parts | std::views::values) {
    if (fixed.size() < 4) continue;
    const Motion motion = superpose(moving, fixed);
    if (found.beads == 0) found.motion = motion;
    found.beads += fixed.size();
    for (std::size_t at = 0; at < fixed.size(); ++at)
      found.rmsd += std::pow(distance(fixed[at], motion(moving[at])), 2);
    found.tm_score += static_cast<double>(fixed.size()) * tm_score(fixed, moving);
    found.distance_correlation += static_cast<double>(fixed.size()) * distance_correlation(fixed, moving);
  }
  if (found.beads == 0) throw UserError("The two structures share too few loci to be compared.");
  const auto beads = static_cast<double>(found.beads);
  found.rmsd = std::sqrt(found.rmsd / beads) / first.spacing();
  found.tm_score /= beads;
  found.distance_correlation /= beads;
  return found;
}

}  // namespace hiclens
