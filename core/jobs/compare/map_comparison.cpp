#include "jobs/compare/map_comparison.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/contact_summary.hpp"
#include "analysis/insulation.hpp"
#include "analysis/scores/map_scores.hpp"
#include "analysis/scores/schicedrn_scores.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/pooling.hpp"
#include "contacts/sampling.hpp"
#include "numerics/statistics.hpp"
#include "structure/max3d.hpp"
#include "structure/superposition.hpp"
#include "study/cells/derived_cells.hpp"

namespace hiclens {
namespace {

constexpr BinCount insulation_bins = 10;
/// As in the ScHiCEDRN article.
constexpr double conversion = 0.6;
constexpr std::size_t least_window_beads = 20;

/// The deeper of two maps of counts is thinned to the other's total, as GenomeDISCO does.
double matched_genomedisco(std::array<SparseMapPtr, 2> maps, const ComparisonRules& rules, const Job& job) {
  const auto depth = [&](const SparseMapPtr& map) { return depth_of(*map, job.quiet()); };
  std::ranges::sort(maps, {}, depth);
  if (depth(maps[0]) < depth(maps[1]) && has_whole_counts(maps[0]->pixels()) &&
      has_whole_counts(maps[1]->pixels())) {
    Random random(rules.seed);
    maps[1] = split_by_fraction(*maps[1], depth(maps[0]) / depth(maps[1]), random).kept;
  }
  return genomedisco_score(*maps[0], *maps[1], maps[0]->bins().all(),
                           rules.is_predicted ? rules.reach : max_bins, job);
}

double mean_tm_score(const ContactMap& map, const ContactMap& reference, const ComparisonRules& rules,
                     const Job& job) {
  const Bin windows = rules.reach >= std::min(tile_side, map.bins().size())
                          ? std::min(map.bins().size() / tile_side, rules.most_windows)
                          : 0;
  std::vector<double> scores(windows, missing);
  job.for_each(windows, [&](std::size_t at) {
    const Bin first =
        (((2 * static_cast<Bin>(at)) + 1) * (map.bins().size() / (2 * windows))) - (tile_side / 2);
    const BinRange bins = BinRange{0, tile_side}.shifted(std::max(first, 0));
    std::vector<Structure> models;
    for (const ContactMap* each : {&reference, &map}) {
      const Max3d problem(each->bins(), each->fetch(bins, bins, job));
      if (problem.beads() < least_window_beads) return;
      Random random = random_stream(rules.seed, at);
      models.push_back(problem.fit(conversion, random, job));
    }
    const auto in_both = [&](std::size_t bead) {
      return models[1].bead_at(0, models[0].loci[bead].start).has_value();
    };
    if (models[0].only(in_both).size() >= least_window_beads)
      scores[at] = compare_structures(models[0], models[1]).tm_score;
  });
  return mean_of(scores);
}

}  // namespace

Scores compare_maps(const ContactMap& map, const ContactMap& reference, BinRange bins,
                    const ComparisonRules& rules, const Job& job) {
  const auto first = extracted(map, std::array{bins}, job.quiet());
  const auto second = extracted(reference, std::array{bins}, job.quiet());
  const BinRange all = first->bins().all();
  if (rules.by_schicedrn_protocol) {
    const auto tiles = [&](const ContactMap& from) {
      return schicedrn_tiles(ScaledChromosome(from, all, usual_percentile, job));
    };
    const SchicedrnScores scores = schicedrn_scores(tiles(*first), tiles(*second), job);
    return {{"article_mse", scores.mse},
            {"article_psnr", scores.psnr},
            {"article_ssim", scores.ssim},
            {"article_snr", scores.snr},
            {"article_genomedisco", scores.genomedisco},
            {"article_insulation_l2", scores.insulation_l2}};
  }
  const PixelScores pixels = pixel_scores(*first, *second, all, rules.reach, job);
  const auto insulation = [&](const ContactMap& of) {
    return measure_insulation(of, all, insulation_bins, {}, job.quiet()).score;
  };
  const bool fits_window = rules.reach >= 2 * insulation_bins;
  return {{"mse", pixels.mse},
          {"psnr", pixels.psnr},
          {"ssim", pixels.ssim},
          {"snr", pixels.snr},
          {"hicrep", hicrep_score(*first, *second, all, rules.reach,
                                  rules.smoothing.value_or(hicrep_smoothing(map.bins().resolution())), job)},
          {"genomedisco", matched_genomedisco({first, second}, rules, job)},
          {"insulation_l2", fits_window ? l2_distance(insulation(*first), insulation(*second)) : missing},
          {"tm_score", mean_tm_score(*first, *second, rules, job.quiet())}};
}

SourceComparison compare_sources(const std::array<SourcePtr, 2>& sources, const MapChoice& choice,
                                 Bp max_distance, ComparisonRules rules, const Job& job) {
  const SourceInfo pool = describe_pool("", {&sources[0]->info(), &sources[1]->info()});
  const Bp resolution = choice.resolution > 0 || pool.resolutions.empty() ? choice.resolution_of(*sources[0])
                                                                          : pool.resolutions.front();
  const Bins bins(pool.genome, resolution);
  rules.reach = reach_in_bins(bins, max_distance > 0 ? ((max_distance / resolution) + 1) * resolution : 0);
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

  std::vector<BinRange> parts(bins.genome().size());
  const BinRange wanted = choice.bins_of(bins);
  for (int at = 0; BinRange& part : parts) part = bins.of(at++).within(wanted);
  for (const MapPtr& map : maps) {
    std::erase_if(parts, [&](BinRange part) {
      return part.size() < 3 ||
             std::ranges::all_of(
                 map->blocks(part), [&](BinRange rows) { return map->fetch(rows, part, job).empty(); });
    });
  }
  if (parts.empty()) throw UserError("The two maps have no chromosome on which both have contacts.");
  SourceComparison found{resolution, rules.reach};
  found.rows.resize(parts.size());
  job.for_each_part(parts.size(), [&](std::size_t at, const Job& part) {
    found.rows[at] = {bins.describe(parts[at]), compare_maps(*maps[0], *maps[1], parts[at], rules, part)};
  });
  return found;
}

}  // namespace hiclens
