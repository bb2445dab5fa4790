#include "jobs/compare_groups/compare_groups.hpp"

#include <format>

#include "study/project/stored_forms.hpp"

namespace hiclens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Chromosome, name, length)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Interval, mean, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LocalBin, index)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PiledSites, places, enrichment, insulation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ComparedGroup, name, cells, left_out, insulation,
                                                compartments, calls, pile_up)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Comparison, chromosome, resolution, compartment_resolution,
                                                window, depth, guide, boundaries, groups)

void CompareGroups::declare(FieldList& fields) {
  fields.add("groups", groups, "Two groups of a project, or two labels")
      .separated_by(' ', 2)
      .of_groups()
      .required();
  fields.output("output", output, "A table (.tsv) of each group's means and intervals").is_required =
      boundaries.empty() && pile_ups.empty();
  fields.output("boundaries", boundaries, "A table (.tsv) of cells by TAD boundaries");
  fields.output("pile-ups", pile_ups, "A table (.tsv) of each group's mean map around the sites")
      .applies(!sites.empty(), "with --sites");
  fields.input("sites", sites, "A BED, GTF or BEDPE file of sites, genes or loops to pile up");
  fields.size("window", window,
              std::format("The insulation window; {} bins by default", ComparisonRequest().window));
  fields.input("gc", gc_file, "GC content as FASTA, bedGraph or bigWig, in place of the assembly's CpG");
  declare_method(fields, "method", recipe,
                 "Enhance each cell with this method before its insulation is scored");
  declare_common(fields, Uses{.labels = true, .seed = true}.with(recipe));
}

Comparison CompareGroups::compute(Run& run) const {
  if (choice.region.empty()) throw UserError("Name the chromosome, such as --region chr2.");
  const std::vector<SubjectPtr> pools = run.groups(groups);
  const Genome& genome = *pools.front()->info.genome;
  const Region region = parse_region(genome, choice.region);
  if (region != genome.whole(region.chromosome))
    throw UserError("Groups are compared on a whole chromosome, such as --region chr2.");
  const Job job = run.stage("Comparing");
  ComparisonRequest request{
      .groups = {pools.at(0), pools.at(1)},
      .chromosome = genome[region.chromosome].name,
      .resolution = choice.resolution_of(*run.store().source(*pools.front()->members.front(), job.quiet())),
      .gc_file = gc_file,
      .sites_file = sites,
      .seed = seed};
  if (!recipe.method.empty()) request.recipe = run.ready(recipe);
  if (window % request.resolution != 0)
    throw UserError("The window must be a multiple of the resolution, " + format_bp(request.resolution) +
                    ".");
  if (window > 0) request.window = static_cast<BinCount>(window / request.resolution);
  return compare_groups(run.store(), request, job);
}

Report CompareGroups::write(const Comparison& result, Run& /*run*/) const {
  if (!output.empty()) write_comparison_tracks(output, result);
  if (!boundaries.empty()) write_boundary_table(boundaries, result);
  if (!pile_ups.empty()) write_pile_ups(pile_ups, result);
  return {.outcome = methods_text(result),
          .json = {{"depth", result.depth}, {"boundaries", result.boundaries.size()}}};
}

std::string CompareGroups::methods_text(const Comparison& result) const {
  std::string text = result.describe();
  text += std::format(
      " Insulation, corrected for coverage and with a window of {}, is that of {}.",
      format_bp(result.window * result.resolution),
      recipe.method.empty() ? "raw counts" : "each cell enhanced with " + find_method(recipe.method).label);
  if (sites.empty()) return text;
  const int places = result.groups[0].pile_up.places;
  return text + (places > 0 ? " Pile-ups use each group’s summed counts, at " + counted(places, "site") + "."
                            : " That track has no sites to pile up.");
}

std::string CompareGroups::stored(const Comparison& result) { return compact_text(result); }

Comparison CompareGroups::restored(const std::string& text) {
  auto result = from_stored_text<Comparison>(text);
  require_sound(result.resolution > 0 && result.resolution <= max_chromosome_length &&
                result.compartment_resolution > 0);
  for (const ComparedGroup& group : result.groups) {
    require_sound(group.calls.size() == group.cells.size());
    for (const std::vector<Call>& calls : group.calls)
      require_sound(calls.size() == result.boundaries.size() &&
                    std::ranges::all_of(calls, [](Call call) { return call <= Call::boundary; }));
    const PiledSites& pile = group.pile_up;
    require_sound(result.groups[0].pile_up.places <= 0 ||
                  std::ssize(pile.enrichment) == PileUp::side * PileUp::side);
  }
  return result;
}

}  // namespace hiclens
