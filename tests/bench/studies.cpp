// The two articles' studies, as Markdown tables.
//
//   studies table1 CELL…                  ScHiCEDRN's Table 1
//   studies settings|blocks|genome DIR    the imputation article's; DIR has the three K562 structures
//   studies clustering DIR                its simulated 15 loci

#include <format>
#include <iostream>
#include <mutex>

#include "analysis/scores/heldout.hpp"
#include "analysis/scores/schicedrn_scores.hpp"
#include "analysis/scores/zero_criteria.hpp"
#include "base/platform.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/sampling.hpp"
#include "io/models/model_file.hpp"
#include "io/structures/structure_files.hpp"
#include "jobs/cluster/cell_clusters.hpp"
#include "jobs/simulate/simulation.hpp"
#include "methods/neural/trainer.hpp"
#include "numerics/statistics.hpp"
#include "study/maps/enhancer.hpp"

namespace hiclens::test {
namespace {

using Words = std::vector<std::string>;
/// Values by row and column; a table shows their means.
class Table {
 public:
  void add(const std::string& row, const std::vector<double>& values) {
    const std::scoped_lock lock(mutex_);
    if (!rows_.contains(row)) order_.push_back(row);
    rows_[row].resize(values.size());
    for (std::size_t at = 0; at < values.size(); ++at) rows_[row][at].push_back(values[at]);
  }

  void print(const std::string& header) const {
    std::cout << header << '\n';
    for (const std::string& row : order_) {
      std::cout << "| " << row;
      for (const std::vector<double>& values : rows_.at(row))
        std::cout << std::format(" | {:.4g}", mean_of(values));
      std::cout << " |\n";
    }
  }

 private:
  std::mutex mutex_;
  Words order_;
  std::map<std::string, std::vector<std::vector<double>>> rows_;
};

/// The networks' own output on the article's tiles; for the others, tiles of their maps.
std::vector<Tile> output_tiles(const std::string& method, const ContactMap& thinned,
                               const ContactMap& enhanced, const Job& job) {
  const bool is_network = method != "input" && find_method(method).is_published();
  std::vector<Tile> tiles = schicedrn_tiles(
      ScaledChromosome(is_network ? thinned : enhanced, thinned.bins().all(), usual_percentile, job));
  if (!is_network) return tiles;
  const auto network = neural_backend().load(read_model(shipped_model(find_method(method))), {Device::cpu});
  for (Tile& tile : tiles) tile = network->run(std::span(&tile, 1), job).front();
  return tiles;
}

void table1(const Words& files, const Job& job) {
  constexpr BinCount window = 400;
  std::vector<SparseMapPtr> cells;
  for (const std::string& file : files) {
    const auto whole = in_memory(find_cells({file}, {}, job).cells.at(0).load(job)->map(40'000, job), job);
    const BinRange bins =
        whole->bins().of(whole->bins().chromosome_of(whole->pixels()[whole->pixels().size() / 2].row));
    cells.push_back(extracted(
        *whole, std::array{bins.within(BinRange{0, window}.shifted((bins.begin + bins.end - window) / 2))},
        job));
  }
  Table table;
  for (const std::string method :
       {"input", "gaussian", "lens", "schicedrn", "deephic", "hicsr", "hicplus", "loopenhance"}) {
    job.for_each(cells.size(), [&](std::size_t at) {
      const Job one = job.alone();
      const auto enhance = [&](const MapPtr& map) {
        return method == "input" ? map : in_memory(Enhancer({method}, {}).enhance(map, {}, one), one);
      };
      const std::vector<Tile> targets =
          schicedrn_tiles(ScaledChromosome(*cells[at], cells[at]->bins().all(), usual_percentile, one));
      Random random(at);
      std::vector<double> values;
      for (const double ratio : schicedrn_ratios) {
        const MapPtr thinned = split_by_fraction(*cells[at], ratio, random).kept;
        const bool is_network = method != "input" && find_method(method).is_published();
        const SchicedrnScores scores = schicedrn_scores(
            output_tiles(method, *thinned, is_network ? *thinned : *enhance(thinned), one), targets, one);
        values.insert(values.end(), {scores.psnr, scores.ssim, scores.mse, scores.snr});
      }
      const MapSplit halves = split_by_fraction(*cells[at], 0.5, random);
      values.push_back(score_heldout(*enhance(halves.kept), *halves.rest, one).forgiving);
      table.add(method, values);
    });
  }
  table.print("| Method | PSNR, SSIM, MSE and SNR at 0.75, 0.45, 0.1 and 0.02 | Held-out bits |");
}

PoissonType k562(const std::string& folder, int type) {
  return k562_type(type, read_coordinates(std::format("{}/t{}.tsv.gz", folder, type + 1), {}));
}

/// The article's longer structures are not to be had, so these are folded polymers with as many loci,
/// and of the given depth.
PoissonType long_structure(int type, Bp loci, double depth) {
  const FoldedCells cells({.chromosomes = {{"chr1", loci * 100'000}}, .bead_size = 100'000, .contacts = 1});
  return {.coordinates = cells.cell(type, type, {}).structure.points, .depth = depth};
}

/// Adds the criteria, as means over the first `scored` cells.
void score(const Simulation& cells, const Recipe& recipe, std::size_t scored, const std::string& row,
           Table& table, const Job& job) {
  const ParameterValues defaults = find_method(recipe.method).completed({});
  const double usual = recipe.method == "pooled" ? 0 : 0.5;
  const double threshold = defaults.contains("threshold") ? defaults.at("threshold") : usual;
  const Bins bins = cells.cells[0].load(job)->map(cells.cells[0].load(job)->own_resolution(), job)->bins();
  MethodSettings settings{find_method(recipe.method).completed(recipe.parameters)};
  if (!find_method(recipe.method).model.empty())
    settings.model = std::make_shared<Model>(read_model(shipped_model(find_method(recipe.method))));
  settings.cells = Cohort(cells.cells).stack(bins.resolution(), std::nullopt, job);
  settings.reach = bins.size();
  if (recipe.method == "scrabble") settings.bulk = cells.bulk->load(job)->map(bins.resolution(), job);
  const FitPtr fit = find_method(recipe.method).prepare(settings, job);
  fit->complete(job);
  std::array<std::vector<double>, 4> values;
  for (std::size_t at = 0; at < scored; ++at) {
    const MapPtr raw = settings.cells->map(at);
    const ZeroCriteria found = zero_criteria(
        *raw,
        EnhancedMap(raw, fit, std::min(bins.size(), max_reach) * bins.resolution(), job, {.number = at}),
        *cells.truth[at].load(job)->map(bins.resolution(), job), bins.all(), bins.size(), threshold, job);
    for (std::size_t next = 0;
         const double value : {found.true_positive, found.true_negative, found.spearman, found.mean_error})
      values.at(next++).push_back(value);
  }
  table.add(row, {mean_of(values[0]), mean_of(values[1]), mean_of(values[2]), mean_of(values[3])});
}

void all_settings(const std::string& folder, const Job& job) {
  Table table;
  for (const std::string structure : {"K562", "Helix"}) {
    for (const char* method :
         {"mcimpute", "scimpute", "magic", "scrmd", "scrabble", "mean", "hicrep", "pooled"}) {
      // Three types, depths and numbers of cells.
      job.for_each(27, [&](std::size_t at) {
        PoissonType type = structure == "K562" ? k562(folder, static_cast<int>(at % 3))
                                               : helix_type(static_cast<int>(at % 3));
        type.depth = std::array{7000, 4000, 2000}.at(at / 3 % 3);
        score(simulate_poisson({type}, std::array{10, 50, 100}.at(at / 9), 220, at), {method}, 10,
              structure + " | " + method, table, job.alone());
      });
    }
  }
  table.print("| Structure | Method | TP | TN | Spearman | MAE |");
}

void block_sizes(const Job& job) {
  Table table;
  for (const double size : {0, 25, 50, 100}) {
    for (int type = 0; type < 3; ++type) {
      score(simulate_poisson({long_structure(type, 250, 30'000)}, 10, 1, type),
            {"mcimpute", {{"block-size", size}}}, 10, std::format("{}", size), table, job);
    }
  }
  table.print("| Block size | TP | TN | Spearman | MAE |");
}

void whole_genome(const Job& job) {
  Table table;
  const Simulation cells = simulate_poisson({long_structure(0, 2700, 75'000)}, 10, 1, 0);
  for (const double size : {0, 100}) {
    for (const char* method : {"mcimpute", "scimpute", "magic", "scrmd"}) {
      score(cells, {method, {{"block-size", size}, {"trans", 1}}}, 1, std::format("{} | {}", method, size),
            table, job);
    }
  }
  table.print("| Method | Block size | TP | TN | Spearman | MAE |");
}

void clustering(const std::string& folder, const Job& job) {
  std::vector<PoissonType> types;
  for (int type = 0; type < 3; ++type) {
    types.push_back(k562(folder, type));
    types.back().coordinates.resize(15);
    types.back().depth = 33;  // about 75% zeros
  }
  Table table;
  for (const std::string method : {"raw", "hicrep", "scimpute", "mcimpute", "pooled"}) {
    job.for_each(100, [&](std::size_t seed) {
      const Simulation cells = simulate_poisson(types, 30, 1, seed);
      EmbeddingRequest request{std::make_shared<Cohort>(cells.cells)};
      if (method != "raw") request.recipe = {method};
      const LabelAgreement found =
          cluster_cells(embed(request, job.alone()), 3, cells.labels, seed, job.alone()).agreement.value();
      table.add(method, {found.ari, found.misclassification});
    });
  }
  table.print("| Input | ARI | Misclassified |");
}

}  // namespace

}  // namespace hiclens::test

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an exception is a failed study
  using namespace hiclens::test;
  hiclens::prepare_process();
  const Words words(argv + 1, argv + argc);
  hiclens::Scheduler scheduler;
  const hiclens::Job job(scheduler);
  if (words.at(0) == "table1") table1({words.begin() + 1, words.end()}, job);
  if (words.at(0) == "settings") all_settings(words.at(1), job);
  if (words.at(0) == "blocks") block_sizes(job);
  if (words.at(0) == "genome") whole_genome(job);
  if (words.at(0) == "clustering") clustering(words.at(1), job);
}
