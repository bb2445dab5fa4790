#include "jobs/structure/build_structure.hpp"

#include <format>

#include "io/structures/structure_files.hpp"
#include "study/maps/structures.hpp"
#include "study/project/stored_forms.hpp"

namespace hiclens {

// Beads are many, so they are stored as lists and not by name.
void to_json(SortedJson& json, Point point) { json = {point.x, point.y, point.z}; }
void from_json(const SortedJson& json, Point& point) { point = {json.at(0), json.at(1), json.at(2)}; }
void to_json(SortedJson& json, Locus3d locus) { json = {locus.chain, locus.start}; }
void from_json(const SortedJson& json, Locus3d& locus) { locus = {json.at(0), json.at(1)}; }
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Chain, chromosome, homologue)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Structure, resolution, chains, loci, points)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Reconstruction, replicates, uncertainty, rmsd,
                                                distance_correlation, contacts_used, contacts_violated,
                                                conversion, is_blend, notes)

namespace {

/// "cell.3dg", "cell.2.3dg", …
std::filesystem::path replicate_file(std::filesystem::path file, std::size_t replicate) {
  return replicate == 0
             ? file
             : file.replace_extension(std::format(".{}{}", replicate + 1, file.extension().string()));
}

bool converts_file(const BuildStructure& job) {
  return !job.inputs.paths.empty() && is_named_like_structure(job.inputs.paths.front());
}

StructureRequest structure_request(const BuildStructure& job, Run& run) {
  if (converts_file(job)) {
    if (job.inputs.paths.size() > 1) throw UserError("Give one structure at a time.");
    return {.file = job.inputs.paths.front()};
  }
  const MapSpec map = run.map(job.subject, job.recipe);
  if (job.subject.group.empty() && !map.subject->members.empty()) {
    throw UserError(
        "A structure takes one map. Pick a cell with --cells or a group with --group, or sum the cells with "
        "“convert --pool”.");
  }
  const std::vector<Bp>& stored = map.subject->info.resolutions;
  const bool takes_own_bins = job.choice.resolution == 0 && !job.auto_resolution && !stored.empty();
  return {.source = map,
          .plan = {.method = job.method,
                   .region = job.choice.region,
                   .resolution = takes_own_bins ? stored.front() : job.choice.resolution,
                   .replicates = job.replicates.value_or(StructurePlan().replicates),
                   .ploidy = job.ploidy,
                   .blend = job.blend,
                   .conversion = job.conversion,
                   .seed = job.seed}};
}

bool is_sound(const Structure& structure) {
  const auto is_known = [](const Chain& chain) {
    return chain.homologue == Homologue::unknown || chain.homologue == Homologue::paternal ||
           chain.homologue == Homologue::maternal;
  };
  const auto has_chain = [&](Locus3d locus) {
    return locus.chain >= 0 && locus.chain < std::ssize(structure.chains) && locus.start >= 0 &&
           locus.start <= max_chromosome_length;
  };
  const auto is_finite = [](Point point) { return std::isfinite(dot(point, point)); };
  return structure.resolution > 0 && structure.resolution <= max_chromosome_length && structure.size() > 1 &&
         structure.points.size() == structure.size() && std::ranges::all_of(structure.chains, is_known) &&
         std::ranges::all_of(structure.loci, has_chain) && std::ranges::is_sorted(structure.loci) &&
         std::ranges::all_of(structure.points, is_finite);
}

}  // namespace

BuildStructure BuildStructure::of(const StructureRequest& request) {
  BuildStructure job;
  if (!request.file.empty()) {
    job.inputs.paths = {request.file.string()};
    return job;
  }
  const StructurePlan& plan = request.plan;
  set_options_for(request.source, job.cells, job.subject, job.recipe);
  job.method = plan.method;
  job.choice = {plan.resolution, plan.region};
  job.auto_resolution = plan.resolution == 0;
  if (plan.replicates != StructurePlan().replicates) job.replicates = plan.replicates;
  job.ploidy = plan.ploidy;
  job.blend = plan.blend;
  job.conversion = plan.conversion;
  job.seed = plan.seed;
  return job;
}

void BuildStructure::declare(FieldList& fields) {
  const bool fits = !converts_file(*this);
  const bool is_polymer = fits && method == StructureMethod::polymer;
  const bool is_3dmax = fits && !is_polymer;
  constexpr const char* to_fits = "to contacts, not to a structure";
  constexpr const char* to_polymers = "to a polymer that is fitted to contacts";
  fields.output("output", output, "A .3dg, .pdb or .cif file").required();
  fields.choice("method", method, structure_method_names(), "polymer for a single cell, 3dmax for any map")
      .applies(fits, to_fits);
  fields
      .add("replicates", replicates,
           "Fit this many, and write the further ones as OUT.2.3dg and so on. By default a second is fitted "
           "only to check the first")
      .within(1, StructurePlan::most_replicates)
      .applies(fits, to_fits);
  fields.add("ploidy", ploidy, "Needed for a whole nucleus unless the contacts are phased")
      .within(1, 2)
      .applies(is_polymer, to_polymers, Field::Idle::noted);
  fields
      .add("blend", blend, "Fit a whole nucleus to an unphased diploid cell, with one chain for both copies")
      .applies(is_polymer, to_polymers);
  fields.add("conversion", conversion, "3DMax's power; by default the best from 0.1 to 2")
      .within(0.01, 4)
      .applies(is_3dmax, "with --method 3dmax");
  fields
      .add("auto-resolution", auto_resolution, "Choose the beads' size from the depth, also for binned input")
      .applies(fits, to_fits)
      .applies(choice.resolution == 0, "without --resolution");
  subject.declare(fields, fits);
  declare_method(fields, "enhance", recipe, "Enhance with this method first")
      .applies(is_3dmax, "with --method 3dmax. A polymer is fitted to raw contacts");
  declare_common(
      fields,
      Uses{.cells = fits, .labels = !subject.group.empty(), .region = fits, .seed = fits}.with(recipe));
}

Reconstruction BuildStructure::compute(Run& run) const {
  if (!output.empty()) check_structure_output(output);
  for (int at = 1; !output.empty() && at < replicates.value_or(1); ++at) run.hold(replicate_file(output, at));
  const StructureRequest request = structure_request(*this, run);
  return *compute_structure(run.store(), request, {}, run.stage("Fitting"));
}

Report BuildStructure::write(const Reconstruction& result, Run& /*run*/) const {
  std::vector<std::string> files;
  for (std::size_t at = 0; at < std::min<std::size_t>(replicates.value_or(1), result.replicates.size()); ++at)
    write_structure(files.emplace_back(replicate_file(output, at).string()), result, at);
  const auto or_null = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
  return {.outcome = result.describe() + "\nWrote " + listed(files) + ".",
          .json = {{"output", output},
                   {"replicates", files},
                   {"resolution", result.structure().resolution},
                   {"beads", result.structure().size()},
                   {"chains", result.structure().chains.size()},
                   {"contacts_used", result.contacts_used},
                   {"contacts_violated", result.contacts_violated},
                   {"rmsd", or_null(result.rmsd)},
                   {"distance_correlation", or_null(result.distance_correlation)},
                   {"conversion", result.conversion},
                   {"blend", result.is_blend},
                   {"summary", result.describe()}}};
}

std::string BuildStructure::stored(const Reconstruction& result) { return compact_text(result); }

Reconstruction BuildStructure::restored(const std::string& text) {
  auto result = from_stored_text<Reconstruction>(text);
  require_sound(!result.replicates.empty());
  for (const Structure& replicate : result.replicates)
    require_sound(is_sound(replicate) && replicate.loci == result.structure().loci);
  require_sound(result.uncertainty.empty() || result.uncertainty.size() == result.structure().size());
  return result;
}

}  // namespace hiclens
