#pragma once

#include "analysis/insulation.hpp"
#include "study/maps/traced_map.hpp"

namespace hiclens {

struct BoundaryRule {
  /// If set, any minimum of this strength is a boundary, and no null is drawn.
  std::optional<double> least_strength;
  std::uint64_t seed = 0;
};

struct Boundary {
  LocalBin bin;
  double strength = 0;
  /// Raw contacts that cross it, and those that cross the points one window to either side.
  double raw_across = 0;
  double raw_left = 0;
  double raw_right = 0;
};

struct InsulationTrack {
  int chromosome = 0;
  BinCount window = 0;
  Insulation insulation;
  /// Raw contacts in each bin's diamond.
  std::vector<double> raw_contacts;
  std::vector<Boundary> boundaries;
};

/// `window` in bins. Refuses one that is no multiple of the resolution or outgrows the reach.
[[nodiscard]] BinCount insulation_window(const TracedMap& subject, Bp window);

/// Scores and strengths, without boundaries.
[[nodiscard]] InsulationTrack measure_track(const TracedMap& subject, int chromosome, BinCount window,
                                            const Job& job);

/// Its scores, without those whose diamond lies largely in a gap or past an end: they rest on a few pixels.
[[nodiscard]] std::vector<double> trusted_scores(const TracedMap& subject, const InsulationTrack& track);

/// Every minimum that may be a boundary.
[[nodiscard]] std::vector<Dip> dips_of(const TracedMap& subject, const InsulationTrack& track);

/// With the raw contacts at and around it.
[[nodiscard]] Boundary boundary_at(LocalBin bin, double strength, const std::vector<double>& raw_contacts,
                                   BinCount window);

/// By default a minimum is a boundary if it stands out from those of a shuffled map with the same
/// coverage, put through the same method.
[[nodiscard]] std::vector<Boundary> call_boundaries(const TracedMap& subject, const InsulationTrack& track,
                                                    const BoundaryRule& rule, const Job& job);

}  // namespace hiclens
