#include <algorithm>
#include <format>
#include <iostream>

#include "analysis/statistics.hpp"
#include "contacts/pooling.hpp"
#include "io/structure_files.hpp"
#include "session.hpp"
#include "structure/superposition.hpp"
#include "tasks/groups.hpp"
#include "tasks/map_comparison.hpp"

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
    for (const auto& [name, value] : scores) std::cout << std::format("\t{:.6g}", value);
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
  const SourceInfo pool = describe_pool("", {&sources[0]->info(), &sources[1]->info()});
  const Bp resolution = session.choice.resolution > 0 || pool.resolutions.empty()
                            ? session.choice.resolution_of(*sources[0])
                            : pool.resolutions.front();
  const Bins bins(pool.genome, resolution);
  ComparisonRules rules = options.rules;
  rules.seed = session.seed;
  rules.reach = options.max_distance > 0
                    ? reach_in_bins(bins, ((options.max_distance / resolution) + 1) * resolution)
                    : reach_in_bins(bins, 0);
  std::vector<MapPtr> maps;
  for (const SourcePtr& source : sources) {
    maps.push_back(
        onto_genome(source->map(resolution, job.quiet(), Values::stored), pool.genome, job.quiet()));
    const auto& made = source->info().prediction;
    if (!made) continue;
    rules.is_predicted = true;
    const Bp predicted =
        reach_in_bins({pool.genome, made->resolution}, made->max_distance) * made->resolution;
    rules.reach = static_cast<Bin>(std::clamp<Bp>(predicted / resolution, 2, rules.reach));
  }
  std::vector<BinRange> parts;
  parts.reserve(bins.genome().size());
  const BinRange wanted = session.choice.bins_of(bins);
  for (int at = 0; at < bins.genome().size(); ++at) parts.push_back(bins.of(at).within(wanted));
  for (const MapPtr& map : maps) {
    std::erase_if(parts, [&](BinRange part) {
      return part.size() < 3 ||
             std::ranges::all_of(
                 map->blocks(part), [&](BinRange rows) { return map->fetch(rows, part, job).empty(); });
    });
  }
  if (parts.empty()) throw UserError("The two maps have no chromosome on which both have contacts.");
  std::vector<std::pair<std::string, Scores>> rows(parts.size());
  job.for_each_part(parts.size(), [&](std::size_t at, const Job& part) {
    rows[at] = {bins.describe(parts[at]), compare_maps(*maps[0], *maps[1], parts[at], rules, part)};
  });
  const std::string protocol = rules.as_article
                                   ? "the ScHiCEDRN article's per-tile protocol, which zeros dominate"
                                   : "standard definitions";
  session.say(std::format("Scored by {}, at {}, up to {} from the diagonal, where both maps have contacts.",
                          protocol, format_bp(resolution),
                          format_bp((rules.as_article ? 120 : rules.reach - 1) * resolution)));
  print(
      session, rows,
      {{"protocol", protocol}, {"resolution", resolution}, {"max_distance", (rules.reach - 1) * resolution}});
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
  command.add_flag("--article", options->rules.as_article, "Use the ScHiCEDRN article's per-tile protocol");
}

}  // namespace hiclens::cli
