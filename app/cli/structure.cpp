#include <format>

#include "base/files.hpp"
#include "io/structures/structure_files.hpp"
#include "method_options.hpp"
#include "session.hpp"
#include "study/cells/survey.hpp"
#include "study/maps/structures.hpp"
#include "subject_options.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  StructurePlan plan;
  std::optional<int> replicates;
  bool auto_resolution = false;
  SubjectOptions subject;
  Recipe recipe{.method = ""};
};

/// "cell.3dg", "cell.2.3dg", …
std::filesystem::path replicate_file(std::filesystem::path file, int replicate) {
  return replicate == 0
             ? file
             : file.replace_extension(std::format(".{}{}", replicate + 1, file.extension().string()));
}

StructureRequest request_for(Session& session, const Options& options,
                             const std::vector<std::filesystem::path>& outputs) {
  if (is_named_like_structure(session.inputs.front())) {
    if (session.inputs.size() > 1) throw UserError("Give one structure at a time.");
    require_not_inputs(outputs, {session.inputs.front()});
    return {.file = session.inputs.front()};
  }
  if (!options.recipe.method.empty() && options.plan.method == StructureMethod::polymer)
    throw UserError("A polymer is fitted to raw contacts. Use --enhance with --method 3dmax.");
  StructureRequest request{.source = chosen_source(session, options.subject, options.recipe),
                           .plan = options.plan};
  if (options.subject.group.empty() && !request.source.subject->members.empty())
    throw UserError(
        "A structure takes one map. Pick a cell with --cells or a group with --group, or sum the cells with "
        "“convert --pool”.");
  for (const std::filesystem::path& file : outputs) session.protect_cells(file);
  const SourceInfo& info = request.source.subject->info;
  request.plan.region = session.choice.region;
  request.plan.resolution =
      session.choice.resolution > 0 || options.auto_resolution || info.resolutions.empty()
          ? session.choice.resolution
          : info.resolutions.front();
  request.plan.replicates = options.replicates.value_or(request.plan.replicates);
  request.plan.seed = session.seed;
  return request;
}

void run(Session& session, const Options& options) {
  check_structure_output(session.output);
  std::vector<std::filesystem::path> outputs(options.replicates.value_or(1));
  for (int at = 0; std::filesystem::path& file : outputs) file = replicate_file(session.output, at++);
  MapStore store(session.hardware);
  const auto made =
      compute_structure(store, request_for(session, options, outputs), {}, session.job("Fitting"));
  outputs.resize(std::min(outputs.size(), made->replicates.size()));
  for (std::size_t at = 0; at < outputs.size(); ++at) write_structure(outputs[at], *made, at);
  session.say(made->describe());
  session.say("Wrote " + listed({outputs.begin(), outputs.end()}) + ".");
  const auto or_null = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
  session.print({{"output", session.output},
                 {"replicates", outputs},
                 {"resolution", made->structure().resolution},
                 {"beads", made->structure().size()},
                 {"chains", made->structure().chains.size()},
                 {"contacts_used", made->contacts_used},
                 {"contacts_violated", made->contacts_violated},
                 {"rmsd", or_null(made->rmsd)},
                 {"distance_correlation", or_null(made->distance_correlation)},
                 {"conversion", made->conversion},
                 {"blend", made->is_blend},
                 {"summary", made->describe()}});
}

}  // namespace

void add_structure(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  CLI::App& command =
      session.add_command(app, "structure", "Fit a 3D structure to one map, or convert a .3dg",
                          [&session, options] { run(session, *options); });
  session.add_output(command, "A .3dg, .pdb or .cif file");
  add_choice(command, "--method", options->plan.method, structure_method_names(),
             "polymer for a single cell (the default), 3dmax for any map");
  command
      .add_option("--replicates", options->replicates,
                  "Fit this many and write the further ones as OUT.2.3dg and so on. By default a second is "
                  "fitted only to check the first")
      ->check(CLI::Range(1, StructurePlan::most_replicates));
  command
      .add_option("--ploidy", options->plan.ploidy,
                  "Needed for a whole nucleus unless the contacts are phased")
      ->check(CLI::Range(1, 2));
  command.add_flag("--blend", options->plan.blend,
                   "Fit a whole nucleus to an unphased diploid cell, with one chain for both copies");
  command
      .add_option("--conversion", options->plan.conversion,
                  "3DMax's power; by default the best from 0.1 to 2")
      ->check(CLI::Range(0.01, 4.0));
  command
      .add_flag("--auto-resolution", options->auto_resolution,
                "Choose the beads' size from the depth, also for binned input")
      ->excludes("--resolution");
  add_subject_options(command, options->subject);
  add_method_options(command, options->recipe, "For 3dmax: enhance with this method first:", "--enhance");
}

}  // namespace hiclens::cli
