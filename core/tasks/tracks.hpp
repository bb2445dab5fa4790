#pragma once

#include "tasks/map_store.hpp"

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
  PanelSource source;
  TrackKind kind = TrackKind::insulation;
  /// In the source's own genome.
  int chromosome = 0;
  /// Bins.
  Bin window = 10;
  std::filesystem::path gc_file;
  /// Testing boundaries takes as long again as the scores, which can be shown meanwhile.
  bool with_boundaries = true;
  /// Of the shuffling that boundaries are tested against.
  std::uint64_t seed = 0;

  bool operator==(const TrackRequest&) const = default;
};

/// One chromosome's values, bin by bin; NaN where there is none.
struct Track {
  /// Compartments use coarser bins than the map's if they must.
  Bp resolution = 0;
  std::vector<double> values;
  /// Set by the kinds that call boundaries.
  std::optional<std::vector<Boundary>> boundaries;
  /// What a reader should know, such as "sign arbitrary".
  std::string note;

  [[nodiscard]] std::size_t bytes() const { return 256 + (values.size() * sizeof(double)); }
};

/// Cached in `store`.
[[nodiscard]] std::shared_ptr<const Track> compute_track(MapStore& store, const TrackRequest& request,
                                                         const Job& job);

/// The finest bins, from the source's on, that suit compartments at its depth and reach.
[[nodiscard]] Bp compartment_resolution(const PanelSource& source);

/// Refuses a track that is not a signal.
[[nodiscard]] AnnotationPtr gc_track(MapStore& store, const std::filesystem::path& file, const Job& job);

/// Its mean in each bin of a chromosome; NaN where it has no value.
[[nodiscard]] std::vector<double> gc_by_bin(MapStore& store, const std::filesystem::path& file,
                                            const Chromosome& chromosome, Bp resolution, const Job& job);

/// Writes the track for the bins of `region` (all if empty): its values as .bedGraph or .tsv, or its
/// boundaries as .bed.
void write_track(const std::filesystem::path& file, MapStore& store, TrackRequest request,
                 const std::string& region, const Job& job);

}  // namespace hiclens
