#include "study/tracks/tracks.hpp"

#include "analysis/crane.hpp"
#include "base/files.hpp"
#include "study/tracks/boundary_shares.hpp"
#include "study/tracks/compartment_tracks.hpp"

namespace hiclens {
namespace {

std::shared_ptr<const TracedMap> corrected_map(MapStore& store, const MapSpec& source, const Job& job) {
  return store.panel(source.is_balanced() ? source : source.with(Correction::visibility), job.quiet());
}

Track insulation_track(MapStore& store, const TrackRequest& request, const Job& job) {
  const auto subject = corrected_map(store, request.source, job);
  const BinCount window = insulation_window(*subject, request.window * request.source.resolution);
  const double measured = request.with_boundaries ? 0.2 : 1;
  const InsulationTrack insulation =
      measure_track(*subject, request.chromosome, window, job.part(0, measured));
  // With balancing the track is cooltools' own.
  Track track{
      request.kind, request.source.resolution,
      request.source.is_balanced() ? insulation.insulation.score : trusted_scores(*subject, insulation)};
  if (subject->enhancer && subject->enhancer->method().null_method.empty())
    track.note = "boundaries tested against shuffled raw counts";
  if (request.with_boundaries)
    track.boundaries = call_boundaries(*subject, insulation, {.seed = request.seed}, job.part(measured, 1));
  return track;
}

Track crane_track(MapStore& store, const TrackRequest& request, const Job& job) {
  const auto subject = corrected_map(store, request.source, job);
  // Crane's square lies one bin farther from the diagonal than a diamond of its size.
  std::ignore = insulation_window(*subject, (request.window + 1) * request.source.resolution);
  const BinRange bins = subject->values->bins().of(request.chromosome);
  const CraneInsulation crane =
      crane_insulation(*subject->values, bins, request.window,
                       std::span(subject->usable).subspan(bins.begin, bins.size()), job);
  const std::vector<double> raw = sum_squares(*subject->raw, bins, {1, request.window + 1}, {}, job.quiet());
  std::vector<Boundary> boundaries;
  for (Bin bin = 0; bin < bins.size(); ++bin) {
    if (crane.strength[bin] >= 0)
      boundaries.push_back(boundary_at(LocalBin{bin}, crane.strength[bin], raw, request.window));
  }
  return {request.kind, request.source.resolution, crane.score, boundaries, "not tested against chance"};
}

Track share_track(MapStore& store, const TrackRequest& request, const Job& job) {
  return boundary_shares(store, request, {request.chromosome}, job).front();
}

Track coverage_track(MapStore& store, const TrackRequest& request, const Job& job) {
  const MapPtr raw = store.raw(*request.source.subject, request.source.resolution, job.quiet());
  const BinRange bins = raw->bins().of(request.chromosome);
  Track track{request.kind, request.source.resolution, std::vector<double>(bins.size())};
  const auto add = [&](const Pixels& block) {
    for (const Pixel& pixel : block) {
      for (const Bin end : {pixel.row, pixel.column}) {
        if (bins.contains(end)) track.values[end - bins.begin] += pixel.value;
      }
    }
  };
  stream_pixels(*raw, {0, bins.begin}, bins, job.part(0, 0.5), add);
  stream_pixels(*raw, bins, raw->bins().all(), job.part(0.5, 1), add);
  return track;
}

}  // namespace

std::span<const TrackName> track_names() {
  static constexpr std::array<TrackName, 6> names{{
      {TrackKind::insulation, "insulation", "Insulation and boundaries", "Insulation",
       "cooltools' log2 score of the map corrected for coverage. TAD boundaries are tested against shuffled "
       "contacts with the same coverage."},
      {TrackKind::crane, "crane", "Insulation (Crane 2015)", "Crane",
       "The original score, with its valleys of strength 0.1 as boundaries. It was made for bulk maps."},
      {TrackKind::boundary_share, "boundary-share", "Share of cells with a boundary", "Share",
       "For a group: the share of its cells with a boundary within one bin, among those with enough contacts "
       "there."},
      {TrackKind::eigenvector, "eigenvector", "Compartments", "E1",
       "The eigenvector, positive in the A compartment. A single cell or a very shallow pool has too few "
       "contacts for one, and shows its A/B score."},
      {TrackKind::ab_score, "ab-score", "Single-cell A/B score", "A/B",
       "The mean CpG density of the places that each bin touches; high is A."},
      {TrackKind::coverage, "coverage", "Coverage", "Coverage", "Raw contact ends in each bin."},
  }};
  return names;
}

std::shared_ptr<const Track> compute_track(MapStore& store, const TrackRequest& request, const Job& job) {
  if (request.source.is<BeadDistances>()) throw UserError("A map of distances has no tracks.");
  // In the order of TrackKind.
  constexpr std::array makers{insulation_track,  crane_track,    share_track,
                              eigenvector_track, ab_score_track, coverage_track};
  const CompartmentGuide guide = compartment_guide(*request.source.subject->info.genome, request.gc_file);
  const MapStore::TrackKey key{
      request.source.with(request.source.is_balanced() ? Correction::balancing : Correction::none).key(),
      request.kind,
      request.chromosome,
      request.window,
      guide.file.string() + file_stamp(guide.file) + std::to_string(request.seed),
      request.with_boundaries};
  return store.tracks().get(key, job, [&] {
    return std::make_shared<Track>(makers.at(static_cast<std::size_t>(request.kind))(store, request, job));
  });
}

}  // namespace hiclens
