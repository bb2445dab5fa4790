#include "jobs/tracks/write_track.hpp"

#include <format>

#include "study/tracks/tracks.hpp"

namespace hiclens {

void WriteTrack::declare(FieldList& fields) {
  std::vector<std::pair<std::string, TrackKind>> kinds;
  for (const TrackName& track : track_names()) kinds.emplace_back(track.name, track.kind);
  const TrackKind own = kind.value_or(TrackKind::insulation);
  const bool tests_boundaries = own == TrackKind::insulation || own == TrackKind::boundary_share;
  const bool is_compartments = own == TrackKind::eigenvector || own == TrackKind::ab_score;

  fields.output("output", output, "Its values (.bedGraph or .tsv) or its TAD boundaries (.bed)").required();
  fields.choice("kind", kind, kinds, "The track").required();
  fields
      .size("window", window, std::format("The insulation window; {} bins by default", TrackRequest().window))
      .applies(tests_boundaries || own == TrackKind::crane, "to insulation, crane and boundary-share");
  fields.add("balanced", balanced, "Correct by the file's own weights or by ICE, not for coverage")
      .applies(calls_boundaries(own),
               "to insulation and crane. The eigenvector of a deep map is balanced anyway",
               own == TrackKind::eigenvector ? Field::Idle::noted : Field::Idle::refused);
  fields.input("gc", gc_file, "GC content as FASTA, bedGraph or bigWig, in place of the assembly's CpG")
      .applies(is_compartments, "to eigenvector and ab-score");
  subject.declare(fields);
  declare_method(fields, "method", recipe, "Enhance with this method first")
      .applies(own != TrackKind::coverage, "to tracks other than coverage, which counts raw contacts");
  const bool enhances_null = tests_boundaries && fields.facts.has_prediction;
  declare_common(fields, Uses{.labels = !subject.group.empty(),
                              .seed = tests_boundaries || subject.is_random(),
                              .device = enhances_null,
                              .precision = enhances_null}
                             .with(recipe));
}

Report WriteTrack::run(Run& run) const {
  MapSpec map = run.map(subject, recipe);
  MapStore& store = run.store();
  const Job job = run.stage("Computing");
  map.resolution = choice.resolution_of(*store.source(*map.subject, job.quiet()));
  if (balanced && calls_boundaries(kind.value())) map.correction = Correction::balancing;
  TrackRequest request{.source = map, .kind = kind.value(), .gc_file = gc_file, .seed = seed};
  if (window > 0) request.window = insulation_window(*store.panel(map, job.quiet()), window);
  write_track(output, store, request, choice.region, job);
  return {.outcome = std::format("Wrote {}.", output.string()), .json = {{"output", output}}};
}

}  // namespace hiclens
