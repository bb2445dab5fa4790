#include "base/files.hpp"
#include "jobs/compare_groups/group_comparison.hpp"
#include "method_options.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  std::vector<std::string> groups;
  Recipe recipe{.method = ""};
  Bp window = 0;
  std::filesystem::path gc_file;
  std::filesystem::path boundaries;
};

void run(Session& session, const Options& options) {
  if (session.output.empty() && options.boundaries.empty())
    throw UserError("Name an output with -o or --boundaries.");
  const std::vector<SubjectPtr> groups = session.groups(options.groups);
  check_recipe(session, options.recipe);
  for (const std::filesystem::path& file : {session.output, options.boundaries}) {
    if (file.empty()) continue;
    session.protect(file);
    session.protect_cells(file);
    require_not_inputs({file}, {options.gc_file, options.recipe.model_file, session.inputs.front()});
    require_writable(file);
  }

  MapStore store(session.hardware);
  const Job job = session.job("Comparing");
  const Genome& genome = *groups.front()->info.genome;
  const Region region = parse_region(genome, session.choice.region);
  if (region != genome.whole(region.chromosome))
    throw UserError("Groups are compared on a whole chromosome, such as --region chr2.");
  ComparisonRequest request{.groups = {groups[0], groups[1]},
                            .chromosome = genome[region.chromosome].name,
                            .resolution = session.choice.resolution_of(
                                *store.source(*groups.front()->members.front(), job.quiet())),
                            .gc_file = options.gc_file};
  if (!options.recipe.method.empty()) request.recipe = options.recipe;
  if (options.window % request.resolution != 0)
    throw UserError("The window must be a multiple of the resolution, " + format_bp(request.resolution) +
                    ".");
  if (options.window > 0) request.window = static_cast<Bin>(options.window / request.resolution);

  const Comparison comparison = compare_groups(store, request, job);
  if (!session.output.empty()) write_comparison_tracks(session.output, comparison);
  if (!options.boundaries.empty()) write_boundary_table(options.boundaries, comparison);
  session.say(comparison.describe());
  session.print({{"depth", comparison.depth}, {"boundaries", comparison.boundaries.size()}});
}

}  // namespace

void add_compare_groups(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  CLI::App& command =
      session.add_command(app, "compare-groups",
                          "Compare two groups' insulation and compartments on a chromosome, at matched depth",
                          [&session, options] { run(session, *options); });
  command.get_option("--region")->required()->description("The chromosome");
  command.add_option("--groups", options->groups, "Two groups of a project, or two labels")
      ->expected(2)
      ->required();
  command.add_option("-o,--output", session.output, "A table (.tsv) of each group's means and intervals");
  command.add_option("--boundaries", options->boundaries, "A table (.tsv) of cells by boundaries");
  add_size(command, "--window", options->window, "The insulation window; ten bins by default");
  command.add_option(
      "--gc", options->gc_file,
      "GC content as FASTA, bedGraph or bigWig, in place of the assembly's CpG, for the A/B score");
  add_method_options(command, options->recipe,
                     "Enhance each cell with this method before its insulation is scored:");
}

}  // namespace hiclens::cli
