#include "tasks/tracks.hpp"

#include <cmath>
#include <format>

#include "analysis/balancing.hpp"
#include "analysis/compartments.hpp"
#include "analysis/crane.hpp"
#include "analysis/statistics.hpp"
#include "base/files.hpp"
#include "tasks/boundary_shares.hpp"

namespace hiclens {
namespace {

Track insulation_track(MapStore& store, const TrackRequest& request, const Job& job) {
  const auto subject = store.panel(request.source, job.quiet());
  const Bin window = insulation_window(*subject, request.window * request.source.resolution);
  const double measured = request.with_boundaries ? 0.2 : 1;
  const InsulationTrack insulation =
      measure_track(*subject, request.chromosome, window, job.part(0, measured));
  Track track{request.source.resolution, insulation.insulation.score};
  if (subject->enhancer && !subject->enhancer->for_null())
    track.note = "boundaries tested against shuffled raw counts";
  if (request.with_boundaries)
    track.boundaries = call_boundaries(*subject, insulation, {.seed = request.seed}, job.part(measured, 1));
  return track;
}

Track crane_track(MapStore& store, const TrackRequest& request, const Job& job) {
  const auto subject = store.panel(request.source, job.quiet());
  // Crane's square lies one bin farther from the diagonal than a diamond of its size.
  std::ignore = insulation_window(*subject, (request.window + 1) * request.source.resolution);
  const BinRange bins = subject->values->bins().of(request.chromosome);
  const CraneInsulation crane =
      crane_insulation(*subject->values, bins, request.window,
                       std::span(subject->usable).subspan(bins.begin, bins.size()), job);
  const std::vector<double> raw = sum_squares(*subject->raw, bins, {1, request.window + 1}, {}, job.quiet());
  return {request.source.resolution, crane.score, boundaries_from(crane.strength, 0, raw, request.window),
          "not tested against chance"};
}

Track share_track(MapStore& store, const TrackRequest& request, const Job& job) {
  return boundary_shares(store, request, {request.chromosome}, job).front();
}

Track coverage_track(MapStore& store, const TrackRequest& request, const Job& job) {
  const MapPtr raw = store.raw(*request.source.subject, request.source.resolution, job.quiet());
  const BinRange bins = raw->bins().of(request.chromosome);
  Track track{request.source.resolution, std::vector<double>(bins.size())};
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

Track compartment_track(MapStore& store, const TrackRequest& request, const Job& job) {
  PanelSource source = request.source;
  source.resolution = compartment_resolution(source);
  source.balanced = false;
  // A stored prediction does not span a chromosome, and no analysis mixes the two sides of its edge.
  if (source.kind == PanelSource::Kind::stored) source.kind = PanelSource::Kind::raw;
  source.recipe.max_distance = 0;
  source.recipe.region.clear();
  const Chromosome& chromosome = (*source.subject->info.genome)[request.chromosome];
  if (request.gc_file.empty() && request.kind == TrackKind::ab_score) {
    throw UserError("The A/B score needs a GC track: a FASTA, bedGraph or bigWig file.");
  }
  const auto gc = request.gc_file.empty()
                      ? std::vector<double>()
                      : gc_by_bin(store, request.gc_file, chromosome, source.resolution, job);
  MapPtr map = store.panel(source, job.quiet())->values;
  const BinRange bins = map->bins().of(request.chromosome);
  std::vector<std::string> notes;
  if (source.resolution != request.source.resolution) notes.push_back("at " + format_bp(source.resolution));
  if (source.kind != request.source.kind) notes.emplace_back("from raw counts");
  const bool has_gc = !std::isnan(mean_of(gc));
  if (!has_gc && !request.gc_file.empty()) notes.push_back("the GC track lacks " + chromosome.name);
  if (request.kind == TrackKind::ab_score)
    return {source.resolution, ab_score(*map, bins, gc, job), std::nullopt, listed(notes)};

  source.balanced = true;
  if (store.can_balance(source, job.part(0, 0.8))) {
    map = store.panel(source, job.quiet())->values;
  } else {
    map = corrected_by_coverage(map, bins, job.quiet());
    notes.emplace_back("corrected by coverage");
  }
  if (!has_gc) notes.emplace_back("sign arbitrary");
  return {source.resolution, compartment_eigenvector(*map, bins, gc, job.part(0.8, 1)), std::nullopt,
          listed(notes)};
}

}  // namespace

std::span<const TrackName> track_names() {
  static constexpr std::array<TrackName, 6> names{{
      {TrackKind::insulation, "insulation", "Insulation and boundaries", "Insulation",
       "cooltools' log2 score. Boundaries are tested against the same cell shuffled."},
      {TrackKind::crane, "crane", "Insulation (Crane 2015)", "Crane",
       "The original score, with its valleys of strength 0.1 as boundaries. It was made for bulk maps."},
      {TrackKind::boundary_share, "boundary-share", "Share of cells with a boundary", "Share",
       "For a group: the share of its cells with a boundary within one bin, among those with enough contacts "
       "there."},
      {TrackKind::eigenvector, "eigenvector", "Compartment eigenvector", "E1",
       "Positive is the A compartment once a GC track is given. It uses coarser bins than the map's if it "
       "must."},
      {TrackKind::ab_score, "ab-score", "Single-cell A/B score", "A/B",
       "The mean GC content of the places that each bin touches; high is A. It needs a GC track."},
      {TrackKind::coverage, "coverage", "Coverage", "Coverage", "Raw contact ends in each bin."},
  }};
  return names;
}

Bp compartment_resolution(const PanelSource& source) {
  constexpr double least_contacts_per_bin = 10;
  const Subject& subject = *source.subject;
  const Bp longest = subject.info.genome->longest();
  const double by_depth = least_contacts_per_bin * static_cast<double>(subject.summary.covered_length) /
                          std::max(subject.summary.cis, 1.0);
  Bp least = std::max({source.resolution, (longest / most_compartment_bins) + 1,
                       std::min(static_cast<Bp>(by_depth), longest / 50)});
  if (source.kind == PanelSource::Kind::enhanced)
    least = std::max(least, std::min(whole_chromosomes_from, (longest / default_reach) + 1));
  if (least == source.resolution) return least;
  const std::vector<Bp> offered = viewing_resolutions(subject.info);
  const auto fitting = std::ranges::lower_bound(offered, least);
  return fitting != offered.end() ? *fitting : ((least / offered.front()) + 1) * offered.front();
}

AnnotationPtr gc_track(MapStore& store, const std::filesystem::path& file, const Job& job) {
  AnnotationPtr gc = store.annotation(file, job);
  if (gc->kind() != Annotation::Kind::signal)
    refuse_file(file, "it holds no values", "Give a FASTA, bedGraph or bigWig file");
  return gc;
}

std::vector<double> gc_by_bin(MapStore& store, const std::filesystem::path& file,
                              const Chromosome& chromosome, Bp resolution, const Job& job) {
  return gc_track(store, file, job.quiet())
      ->binned(chromosome.name, 0, resolution, (chromosome.length + resolution - 1) / resolution, job);
}

std::shared_ptr<const Track> compute_track(MapStore& store, const TrackRequest& request, const Job& job) {
  if (request.source.kind == PanelSource::Kind::distances)
    throw UserError("A map of distances has no tracks.");
  // In the order of TrackKind.
  constexpr std::array makers{insulation_track,  crane_track,       share_track,
                              compartment_track, compartment_track, coverage_track};
  const MapStore::TrackKey key{
      request.source.key(),
      request.kind,
      request.chromosome,
      request.window,
      request.gc_file.string() + file_stamp(request.gc_file) + std::to_string(request.seed),
      request.with_boundaries};
  return store.tracks().get(key, job, [&] {
    return std::make_shared<Track>(makers.at(static_cast<std::size_t>(request.kind))(store, request, job));
  });
}

}  // namespace hiclens
