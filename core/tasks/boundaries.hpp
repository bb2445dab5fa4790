#pragma once

#include "analysis/insulation.hpp"
#include "tasks/enhancer.hpp"

namespace hiclens {

/// A map whose insulation is wanted, and how it came from raw counts.
struct InsulationSubject {
  MapPtr values;
  MapPtr raw;
  /// 0 in gaps.
  std::vector<std::uint8_t> usable;
  /// Null if `values` are the raw counts.
  std::shared_ptr<const Enhancer> enhancer;
  /// The raw counts at the resolution at which they were enhanced, if that is a finer one.
  MapPtr fine_raw;
  /// How far from the diagonal values are predicted, in the subject's bins.
  Bin reach = 0;
};

struct BoundaryRule {
  /// If set, any minimum of this strength is a boundary, and no null is drawn.
  std::optional<double> least_strength;
  std::uint64_t seed = 0;
};

struct Boundary {
  /// Within its chromosome.
  Bin bin = 0;
  double strength = 0;
  /// Raw contacts that cross it, and those that cross the points one window to either side.
  double raw_across = 0;
  double raw_left = 0;
  double raw_right = 0;
};

struct InsulationTrack {
  int chromosome = 0;
  Bin window = 0;
  Insulation insulation;
  /// Raw contacts in each bin's diamond.
  std::vector<double> raw_contacts;
  std::vector<Boundary> boundaries;

  [[nodiscard]] std::size_t bytes() const { return raw_contacts.size() * 5 * sizeof(double); }
};

/// `window` in bins. Refuses one that is no multiple of the resolution or outgrows the reach.
[[nodiscard]] Bin insulation_window(const InsulationSubject& subject, Bp window);

/// Scores and strengths, without boundaries.
[[nodiscard]] InsulationTrack measure_track(const InsulationSubject& subject, int chromosome, Bin window, const Job& job);

/// By default a minimum is a boundary if it stands out from those of the same chromosome shuffled
/// along its diagonals and put through the same method.
[[nodiscard]] std::vector<Boundary> call_boundaries(const InsulationSubject& subject, const InsulationTrack& track,
                                                    const BoundaryRule& rule, const Job& job);

}  // namespace hiclens
