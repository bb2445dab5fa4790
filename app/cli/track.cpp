#include <format>

#include "base/files.hpp"
#include "session.hpp"
#include "tasks/subjects.hpp"
#include "tasks/tracks.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  TrackKind kind = TrackKind::insulation;
  std::string method;
  Bp window = 0;
  bool balanced = false;
  std::filesystem::path gc_file;
};

void run(Session& session, const Options& options) {
  Survey survey = survey_cells(session.cells(), session.job("Reading"));
  if (survey.cells.empty()) survey.problems.front().rethrow();
  session.report(survey.problems);
  std::vector<SubjectPtr> cells;
  for (SurveyedCell& cell : survey.cells) {
    require_not_inputs({session.output}, cell.entry.files);
    cells.push_back(cell_subject(std::move(cell)));
  }
  require_not_inputs({session.output}, {options.gc_file});
  if (cells.size() > 1) session.say("The cells are taken as one group.");

  MapStore store(session.hardware);
  const Job job = session.job("Computing");
  PanelSource source{
      .subject = cells.size() == 1 ? cells.front() : group_subjects({{"group", cells}}, false).front(),
      .balanced = options.balanced};
  source.resolution = session.choice.resolution_of(*store.source(*source.subject, job.quiet()));
  if (source.subject->info.prediction) source.kind = PanelSource::Kind::stored;
  if (!options.method.empty()) {
    source.kind = PanelSource::Kind::enhanced;
    source.recipe.method = options.method;
  }
  TrackRequest request{.source = source, .kind = options.kind, .gc_file = options.gc_file};
  if (options.window > 0)
    request.window = insulation_window(*store.panel(source, job.quiet()), options.window);
  write_track(session.output, store, request, session.choice.region, job);
  session.say(std::format("Wrote {}.", session.output.string()));
}

}  // namespace

void add_track(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = session.add_command(app, "track", "Compute a track of a cell, or of cells as a group",
                                          [&session, options] { run(session, *options); });
  session.add_output(command, "Its values (.bedGraph or .tsv) or its boundaries (.bed)");
  std::map<std::string, TrackKind> kinds;
  for (const TrackName& track : track_names()) kinds[track.name] = track.kind;
  add_choice(command, "--kind", options->kind, kinds, "The track")->required();
  command.add_option("--method", options->method, "Enhance with this method first");
  add_size(command, "--window", options->window, "The insulation window; ten bins by default");
  command.add_flag("--balanced", options->balanced, "Use the file's weights, or balance it by ICE");
  command.add_option("--gc", options->gc_file, "GC content as FASTA, bedGraph or bigWig, for compartments");
}

}  // namespace hiclens::cli
