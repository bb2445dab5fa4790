#pragma once

#include "study/maps/map_store.hpp"
#include "study/tracks/boundaries.hpp"

namespace hiclens {

struct TrackName {
  TrackKind kind;
  /// On the command line and in files.
  const char* name;
  const char* label;
  /// Beside its axis.
  const char* short_label;
  const char* help;
};

[[nodiscard]] std::span<const TrackName> track_names();
[[nodiscard]] inline const TrackName& name_of(TrackKind kind) {
  return track_names()[static_cast<std::size_t>(kind)];
}

[[nodiscard]] inline bool calls_boundaries(TrackKind kind) {
  return kind == TrackKind::insulation || kind == TrackKind::crane;
}

struct TrackRequest {
  /// Insulation is corrected for visibility unless this asks for balancing.
  MapSpec source;
  TrackKind kind = TrackKind::insulation;
  /// In the source's own genome.
  int chromosome = 0;
  /// Bins.
  BinCount window = 10;
  /// Empty: what comes with the assembly.
  std::filesystem::path gc_file;
  /// Testing boundaries takes as long again as the scores, which can be shown meanwhile.
  bool with_boundaries = true;
  /// Of the shuffling that boundaries are tested against.
  std::uint64_t seed = 0;

  bool operator==(const TrackRequest&) const = default;
};

/// One chromosome's values, bin by bin; NaN where there is none.
struct Track {
  /// What it shows. An eigenvector gives way to the A/B score where there are too few contacts.
  TrackKind kind = TrackKind::insulation;
  /// Compartments use coarser bins than the map's if they must.
  Bp resolution = 0;
  std::vector<double> values;
  /// Set by the kinds that call boundaries.
  std::optional<std::vector<Boundary>> boundaries;
  /// What a reader should know, such as "at 500 kb".
  std::string note;
  /// An A/B score has no values, since its guide has none on this chromosome.
  bool lacks_guide = false;

  [[nodiscard]] std::size_t bytes() const { return 256 + (values.size() * sizeof(double)); }
};

/// Cached in `store`.
[[nodiscard]] std::shared_ptr<const Track> compute_track(MapStore& store, const TrackRequest& request,
                                                         const Job& job);

/// Writes the track for the bins of `region` (all if empty): its values as .bedGraph or .tsv, or its
/// boundaries as .bed.
void write_track(const std::filesystem::path& file, MapStore& store, TrackRequest request,
                 const std::string& region, const Job& job);

}  // namespace hiclens
