#pragma once

#include "study/tracks/tracks.hpp"

namespace hiclens {

/// A track that is high in the A compartment. It signs the eigenvector, and is what the A/B score averages.
struct CompartmentGuide {
  /// Empty if there is none.
  std::filesystem::path file;
  /// "CpG density", "gene density", or the name of the user's file.
  std::string name;

  /// Its mean in each bin of a chromosome; NaN where it has no value.
  [[nodiscard]] std::vector<double> by_bin(MapStore& store, const Chromosome& chromosome, Bp resolution,
                                           const Job& job) const;
};

/// The user's `gc_file` if there is one, and otherwise what comes with the assembly.
[[nodiscard]] CompartmentGuide compartment_guide(const Genome& genome, const std::filesystem::path& gc_file);
/// Refuses a track that is not a signal.
[[nodiscard]] AnnotationPtr gc_track(MapStore& store, const std::filesystem::path& file, const Job& job);

/// The finest bins, from the source's on, that suit an eigenvector or an A/B score at its depth and reach.
[[nodiscard]] Bp compartment_resolution(const MapSpec& source, TrackKind kind);

/// Of a map that need not be deep. It is positive where `guide` is high or, if that has no values, where
/// contacts are near.
[[nodiscard]] std::vector<double> robust_eigenvector(const TracedMap& subject, int chromosome,
                                                     std::span<const double> guide, const Job& job);

/// The eigenvector if the map has the contacts for one, and otherwise the A/B score. That choice holds for
/// all its chromosomes.
[[nodiscard]] Track eigenvector_track(MapStore& store, const TrackRequest& request, const Job& job);
[[nodiscard]] Track ab_score_track(MapStore& store, const TrackRequest& request, const Job& job);

}  // namespace hiclens
