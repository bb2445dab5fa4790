#include <format>

#include "base/files.hpp"
#include "method_options.hpp"
#include "study/tracks/tracks.hpp"
#include "subject_options.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  TrackKind kind = TrackKind::insulation;
  SubjectOptions subject;
  Recipe recipe{.method = ""};
  Bp window = 0;
  bool balanced = false;
  std::filesystem::path gc_file;
};

void run(Session& session, const Options& options) {
  require_not_inputs({session.output}, {options.gc_file});
  PanelSource source = chosen_source(session, options.subject, options.recipe);
  MapStore store(session.hardware);
  const Job job = session.job("Computing");
  source.resolution = session.choice.resolution_of(*store.source(*source.subject, job.quiet()));
  if (options.balanced) source.correction = Correction::balancing;
  TrackRequest request{
      .source = source, .kind = options.kind, .gc_file = options.gc_file, .seed = session.seed};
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
  add_subject_options(command, options->subject);
  add_method_options(command, options->recipe, "Enhance with this method first:");
  add_size(command, "--window", options->window, "The insulation window; ten bins by default");
  command.add_flag("--balanced", options->balanced,
                   "Correct by the file's own weights or by ICE, not by HiCLens's visibility");
  command.add_option(
      "--gc", options->gc_file,
      "GC content as FASTA, bedGraph or bigWig, in place of the assembly's CpG, for compartments");
}

}  // namespace hiclens::cli
