#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/compiler.hpp"
#include "contacts/contact_list.hpp"

namespace hiclens {

/// In arbitrary units.
struct Point {
  float x = 0;
  float y = 0;
  float z = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y, z + other.z}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y, z - other.z}; }
  Point operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
  bool operator==(const Point&) const = default;
};

[[nodiscard]] inline float dot(Point a, Point b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }
[[nodiscard]] inline float distance(Point a, Point b) { return std::sqrt(dot(a - b, a - b)); }
/// Without the fourth coordinate that fits use.
[[nodiscard]] inline Point flattened(Float4 point) { return {point[0], point[1], point[2]}; }
[[nodiscard]] Point centre_of(std::span<const Point> points);
[[nodiscard]] double radius_of_gyration(std::span<const Point> points);

/// One copy of a chromosome.
struct Chain {
  std::string chromosome;
  /// Unknown for a chromosome that has one chain.
  Homologue homologue = Homologue::unknown;

  /// "chr1", "chr1(pat)".
  [[nodiscard]] std::string name() const;
  bool operator==(const Chain&) const = default;
};

struct Locus3d {
  int chain = 0;
  Bp start = 0;

  auto operator<=>(const Locus3d&) const = default;
};

inline constexpr std::size_t max_beads = 1'000'000;

/// Beads that each stand for one bin, in the order of their loci. Bins may be missing.
struct Structure {
  Bp resolution = 0;
  std::vector<Chain> chains;
  std::vector<Locus3d> loci;
  std::vector<Point> points;

  [[nodiscard]] std::size_t size() const { return loci.size(); }
  /// Whether the chain runs on from `bead` to the next without a gap.
  [[nodiscard]] bool continues(std::size_t bead) const {
    return bead + 1 < size() && loci[bead + 1] == Locus3d{loci[bead].chain, loci[bead].start + resolution};
  }
  /// The median distance between neighbouring beads; the unit in which lengths are told.
  [[nodiscard]] double spacing() const;
  /// The bead that holds a position.
  [[nodiscard]] std::optional<std::size_t> bead_at(int chain, Bp position) const;
  /// Then nothing places its homologues against each other, and each stands alone.
  [[nodiscard]] bool is_one_chromosome() const {
    return std::ranges::all_of(chains,
                               [&](const auto& chain) { return chain.chromosome == chains[0].chromosome; });
  }
  /// The chains of a chromosome, which is found by any alias.
  [[nodiscard]] std::vector<int> chains_of(const std::string& chromosome) const;
  /// Only the beads for which `keep(bead)` holds. The chains stay.
  [[nodiscard]] Structure only(const std::function<bool(std::size_t)>& keep) const;
};

/// Called from a worker with each stage of a fit that is under way. May be empty.
using StructurePreview = std::function<void(Structure)>;

}  // namespace hiclens
