#include <algorithm>
#include <format>
#include <iostream>

#include "io/structures/structure_files.hpp"
#include "jobs/compare/map_comparison.hpp"
#include "numerics/statistics.hpp"
#include "session.hpp"
#include "structure/superposition.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  ComparisonRules rules;
  Bp max_distance = 0;
};

void compare_structure_files(Session& session) {
  const Job job = session.job("Reading");
  const StructureComparison found =
      compare_structures(read_3dg(session.inputs[0], job), read_3dg(session.inputs[1], job));
  if (!session.json) std::cout << found.describe() << '\n';
  session.print({{"beads", found.beads},
                 {"rmsd", found.rmsd},
                 {"mirrored", found.motion.mirrors},
                 {"tm_score", found.tm_score},
                 {"distance_correlation", found.distance_correlation}});
}

void print(const Session& session, const std::vector<std::pair<std::string, Scores>>& rows, Json result) {
  Scores means = rows.front().second;
  for (std::size_t at = 0; auto& [name, mean] : means) {
    std::vector<double> values;
    values.reserve(rows.size());
    for (const auto& [place, scores] : rows)
      result["chromosomes"][place][name] = values.emplace_back(scores[at].second);
    result[name] = mean = mean_of(values);
    ++at;
  }
  session.print(result);
  if (session.json) return;
  const auto print_row = [](const std::string& place, const Scores& scores) {
    std::cout << place;
    for (const auto& [name, value] : scores)
      std::cout << (std::isnan(value) ? "\tNA" : std::format("\t{:.6g}", value));
    std::cout << '\n';
  };
  std::cout << "chromosome";
  for (const auto& [name, value] : means) std::cout << '\t' << name;
  std::cout << '\n';
  for (const auto& [place, scores] : rows) print_row(place, scores);
  print_row("mean", means);
}

void run(Session& session, const Options& options) {
  if (session.inputs.size() != 2)
    throw UserError("compare takes two maps, or two .3dg files: the one to judge, then the reference.");
  if (std::ranges::any_of(session.inputs,
                          [](const std::string& input) { return is_named_like_structure(input); })) {
    compare_structure_files(session);
    return;
  }
  const Job job = session.job("Comparing");
  std::array<SourcePtr, 2> sources;
  for (const int at : {0, 1})
    sources.at(at) = session.one_cell({session.inputs[at]}, "each side of a comparison").load(job.quiet());
  ComparisonRules rules = options.rules;
  rules.seed = session.seed;
  const auto [resolution, reach, rows] =
      compare_sources(sources, session.choice, options.max_distance, rules, job);
  const std::string protocol = rules.by_schicedrn_protocol
                                   ? "the ScHiCEDRN article's per-tile protocol, which zeros dominate"
                                   : "standard definitions";
  session.say(std::format("Scored by {}, at {}, up to {} from the diagonal, where both maps have contacts.",
                          protocol, format_bp(resolution),
                          format_bp((rules.by_schicedrn_protocol ? 120 : reach - 1) * resolution)));
  print(session, rows,
        {{"protocol", protocol}, {"resolution", resolution}, {"max_distance", (reach - 1) * resolution}});
}

}  // namespace

void add_compare(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  CLI::App& command =
      session.add_command(app, "compare", "Score one map against a reference, or one .3dg against another",
                          [&session, options] { run(session, *options); });
  add_size(command, "--max-distance", options->max_distance,
           "How far from the diagonal to compare; by default as far as methods reach");
  command
      .add_option("--half-width", options->rules.smoothing,
                  "HiCRep's h; by default the one recommended for the resolution")
      ->check(CLI::Range(0, 100));
  command.add_flag("--article", options->rules.by_schicedrn_protocol,
                   "Use the ScHiCEDRN article's per-tile protocol");
}

}  // namespace hiclens::cli
