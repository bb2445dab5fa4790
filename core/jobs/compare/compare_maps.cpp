#include "jobs/compare/compare_maps.hpp"

#include <format>

#include "io/structures/structure_files.hpp"
#include "jobs/compare/map_comparison.hpp"
#include "numerics/statistics.hpp"
#include "structure/superposition.hpp"

namespace hiclens {
namespace {

/// Bins from the diagonal that the ScHiCEDRN article's tiles reach.
constexpr BinCount schicedrn_reach = 120;

bool names_structure(const StudyInputs& inputs) {
  return std::ranges::any_of(inputs.paths,
                             [](const std::string& input) { return is_named_like_structure(input); });
}

Report compare_structure_files(const std::vector<std::string>& files, const Job& job) {
  const StructureComparison found = compare_structures(read_3dg(files[0], job), read_3dg(files[1], job));
  return {.text = found.describe() + '\n',
          .json = {{"beads", found.beads},
                   {"rmsd", found.rmsd},
                   {"mirrored", found.motion.mirrors},
                   {"tm_score", found.tm_score},
                   {"distance_correlation", found.distance_correlation}}};
}

/// A row for each chromosome, and their means.
void tabulate_scores(const std::vector<std::pair<std::string, Scores>>& rows, Report& report) {
  Scores means = rows.front().second;
  report.text = "chromosome";
  for (std::size_t at = 0; auto& [name, mean] : means) {
    std::vector<double> values;
    values.reserve(rows.size());
    for (const auto& [place, scores] : rows) {
      values.push_back(scores[at].second);
      report.json["chromosomes"][place][name] = values.back();
    }
    mean = mean_of(values);
    report.json[name] = mean;
    report.text += '\t' + name;
    ++at;
  }
  const auto add_row = [&](const std::string& place, const Scores& scores) {
    report.text += '\n' + place;
    for (const auto& [name, value] : scores)
      report.text += std::isnan(value) ? "\tNA" : std::format("\t{:.6g}", value);
  };
  for (const auto& [place, scores] : rows) add_row(place, scores);
  add_row("mean", means);
  report.text += '\n';
}

}  // namespace

void CompareMaps::declare(FieldList& fields) {
  const bool of_maps = !names_structure(inputs);
  const bool is_standard = of_maps && !by_schicedrn_protocol;
  constexpr const char* to_standard_scores = "to maps, without --article";
  fields
      .size("max-distance", max_distance,
            "How far from the diagonal to compare; by default as far as methods reach")
      .applies(is_standard, to_standard_scores);
  fields.add("half-width", half_width, "HiCRep's h; by default the one recommended for the resolution")
      .within(0, 100)
      .applies(is_standard, to_standard_scores);
  fields.add("article", by_schicedrn_protocol, "Score tile by tile, as Wang, Guo and Cheng (2023) do")
      .applies(of_maps, "to maps");
  declare_common(fields, {.cells = of_maps, .region = of_maps, .seed = is_standard});
}

Report CompareMaps::run(Run& run) const {
  if (inputs.paths.size() != 2)
    throw UserError("compare takes two maps, or two .3dg files: the one to judge, then the reference.");
  if (names_structure(inputs)) return compare_structure_files(inputs.paths, run.stage("Reading"));
  const std::vector<std::vector<CellEntry>> sides = run.cells_of_each_input();
  const Job job = run.stage("Comparing");
  const auto load = [&](std::size_t side) {
    return Run::only_cell(sides[side], "each side of a comparison").load(job.quiet());
  };
  const ComparisonRules rules{
      .smoothing = half_width, .by_schicedrn_protocol = by_schicedrn_protocol, .seed = seed};
  const auto [resolution, reach, rows] =
      compare_sources({load(0), load(1)}, choice, max_distance, rules, job);
  const std::string protocol = by_schicedrn_protocol
                                   ? "the per-tile protocol of Wang et al. (2023), which zeros dominate"
                                   : "standard definitions";
  const Bp compared = (by_schicedrn_protocol ? schicedrn_reach : reach - 1) * resolution;
  Report report{
      .outcome =
          std::format("Scored by {}, at {}, up to {} from the diagonal, where both maps have contacts.",
                      protocol, format_bp(resolution), format_bp(compared)),
      .json = {
          {"protocol", protocol}, {"resolution", resolution}, {"max_distance", (reach - 1) * resolution}}};
  tabulate_scores(rows, report);
  return report;
}

}  // namespace hiclens
