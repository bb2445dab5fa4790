#include <cmath>

#include "analysis/insulation.hpp"
#include "analysis/scores/zero_criteria.hpp"
#include "base/random.hpp"
#include "io/structures/structure_files.hpp"
#include "jobs/simulate/simulation.hpp"
#include "methods/impute/count_table.hpp"
#include "numerics/algebra.hpp"
#include "numerics/principal_components.hpp"
#include "numerics/sparse_product.hpp"
#include "numerics/statistics.hpp"
#include "study/maps/enhancer.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

constexpr std::array many_cell_methods{"pooled", "mcimpute", "scimpute", "magic",
                                       "scrmd",  "scrabble", "mean"};

MapPtr small_cell(std::uint64_t seed) {
  return synthetic_map({.chromosomes = {{"chr1", 6'000'000}}, .contacts = 2000, .seed = seed});
}

/// The cells are named by their numbers.
CohortPtr cohort_of(const std::vector<MapPtr>& maps) {
  std::vector<CellEntry> cells;
  cells.reserve(maps.size());
  for (const MapPtr& map : maps) cells.push_back(entry_of_map(std::to_string(cells.size()), map));
  return std::make_shared<Cohort>(cells);
}

/// The sum, the least and the largest of the means, over ten draws of the covariates.
void check_means(const PoissonType& type, std::array<double, 3> expected, double tolerance) {
  std::array<double, 3> found{};
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Pixels means = PoissonCells(type, poisson_bins(61), seed).means();
    const auto [least, largest] = std::ranges::minmax(means, {}, &Pixel::value);
    found = {found[0] + (total(means) / 10), found[1] + (least.value / 10), found[2] + (largest.value / 10)};
  }
  for (std::size_t at = 0; at < 3; ++at)
    QCOMPARE_LT(std::abs((found.at(at) / expected.at(at)) - 1), at == 0 ? tolerance : 2.5 * tolerance);
}

class ImputeTest : public QObject {
  Q_OBJECT

 private slots:
  void shortcuts_of_the_algebra_give_the_plain_results() {
    Random random(1);
    Matrix sparse(1100, 70);
    for (double& value : entries_of(sparse))
      value = uniform_below(random, 4) == 0 ? uniform(random, -1, 1) : 0;
    Matrix right(70, 131);
    for (double& value : entries_of(right)) value = uniform(random, -1, 1);
    const Matrix product = sparse_product(sparse, right, {});
    QCOMPARE_LT((product - (sparse * right)).squaredNorm(), 1e-20);

    // Of rank 70, so 70 components keep every distance.
    const Matrix scores = leading_scores_of_gram(gram_matrix(sparse.transpose()), 70, {});
    for (std::ptrdiff_t row = 1; row < sparse.rows(); ++row)
      QCOMPARE_LT(std::abs(squared_distance(scores, 0, row) - squared_distance(sparse, 0, row)), 1e-6);
  }

  void the_cut_is_the_articles_and_covers_every_pair() {
    std::set<Bin> starts;
    for (const PairBlock& block : cut_into_blocks({0, 14}, 5, 14)) starts.insert(block.columns().begin);
    QCOMPARE(starts, (std::set{0, 5, 9}));
    Random random(1);
    for (int trial = 0; trial < 50; ++trial) {
      const BinRange bins{7, 9 + static_cast<Bin>(uniform_below(random, 60))};
      const auto reach = static_cast<Bin>(2 + uniform_below(random, 40));
      std::set<std::pair<Bin, Bin>> near;
      for (const PairBlock& block :
           cut_into_blocks(bins, static_cast<Bin>(2 * uniform_below(random, 15)), reach)) {
        for (Bin row = block.rows().begin; row < block.rows().end; ++row) {
          for (Bin column = block.columns_of(row).begin;
               column < std::min(block.columns_of(row).end, row + reach); ++column)
            near.emplace(row, column);
        }
      }
      const Bin diagonals = std::min(reach, bins.size()) - 1;
      QCOMPARE(std::ssize(near), diagonals * ((2 * bins.size()) - diagonals - 1) / 2);
    }
  }

  void odd_cohorts_get_a_sound_result_or_a_message() {
    const MapPtr cell = small_cell(1);
    const MapPtr empty = std::make_shared<SparseMap>(cell->bins(), Pixels());
    const MapPtr coarser = synthetic_map({.chromosomes = {{"chr1", 6'000'000}}}, 70'000);
    const MapPtr longer =
        synthetic_map({.chromosomes = {{"chr2", 3'000'000}, {"chr1", 6'000'000}}, .contacts = 3000});
    for (const char* method : many_cell_methods) {
      for (const std::vector<MapPtr>& maps : {std::vector{cell},
                                              {cell, cell, cell},
                                              {cell, empty, small_cell(2), coarser},
                                              {longer, cell, small_cell(2)},
                                              {cell, longer}}) {
        const Enhancer enhancer({method}, {}, cohort_of(maps));
        for (std::size_t at = 0; at < maps.size(); ++at) {
          if (maps[at] == coarser) continue;
          const Pixels pixels = all_pixels(*enhancer.enhance(maps[at], {std::to_string(at)}, {}));
          QVERIFY2(
              std::ranges::all_of(
                  pixels, [](const Pixel& pixel) { return std::isfinite(pixel.value) && pixel.value > 0; }),
              method);
          QVERIFY2(
              total(pixels) >= 0.5 * total(all_pixels(*maps[at])) && pixels.empty() == (maps[at] == empty),
              method);
        }
      }
      VERIFY_HOLDS(refusal([&] {
                     std::ignore = Enhancer({method}, {}, cohort_of({cell})).enhance(cell, {"a pool"}, {});
                   }),
                   "single cells");
    }
  }

  void trans_pixels_are_imputed_only_when_asked() {
    std::vector<MapPtr> maps;
    for (std::uint64_t seed = 1; seed < 6; ++seed) maps.push_back(synthetic_map({.seed = seed}, 1'000'000));
    const auto trans_pixels = [&](const Recipe& recipe) {
      const auto map = Enhancer(recipe, {}, cohort_of(maps)).enhance(maps[0], {"0"}, {});
      return map->fetch(map->bins().of(0), map->bins().of(1), {});
    };
    const Pixels raw = maps[0]->fetch(maps[0]->bins().of(0), maps[0]->bins().of(1), {});
    QVERIFY(trans_pixels({"mcimpute"}) == raw);
    for (const double size : {0, 20})
      QCOMPARE_GT(trans_pixels({"mcimpute", {{"trans", 1}, {"block-size", size}}}).size(), raw.size());
  }

  void shallow_cells_keep_their_imputed_values_and_the_calls_are_unreliable() {
    const std::vector maps{small_cell(1), small_cell(2), small_cell(3)};
    const auto map = Enhancer({"mean"}, {}, cohort_of(maps)).enhance(maps[0], {"0"}, {});
    QVERIFY(!map->calls_are_reliable());
    QVERIFY(!map->structural_zeros(map->bins().all(), map->bins().all(), {}).empty());
    QVERIFY(std::ranges::any_of(all_pixels(*map), [](const Pixel& pixel) { return pixel.value < 0.4; }));
  }

  void pooled_finds_the_simulators_structural_zeros() {
    const Simulation cells = simulate_poisson({helix_type(0)}, 30, 1, 0);
    const MapPtr raw = cells.cells[0].load({})->map(1'000'000, {});
    const auto pooled = Enhancer({"pooled"}, {}, std::make_shared<Cohort>(cells.cells))
                            .enhance(raw, {cells.cells[0].name}, {});
    const ZeroCriteria found = zero_criteria(*raw, *pooled, *cells.truth[0].load({})->map(1'000'000, {}),
                                             raw->bins().all(), 61, 0, {});
    QCOMPARE_GT(found.true_positive, 0.8);
    QCOMPARE_GT(found.true_negative, 0.98);
    QCOMPARE_LT(found.mean_error, 0.25);
  }

  void a_rare_types_boundaries_survive_and_do_not_spread() {
    const FoldedCells types({.chromosomes = {{"chr1", 40'000'000}}, .types = 2, .contacts = 6000});
    std::vector<MapPtr> maps(60);
    const auto is_rare = [](std::size_t cell) { return cell < 3; };
    for (std::size_t at = 0; at < maps.size(); ++at)
      maps[at] = bin_contacts(types.cell(is_rare(at) ? 1 : 0, at, {}).contacts, types.bins(), {});
    std::vector<Bin> only_rare;
    std::ranges::set_difference(types.boundaries(1), types.boundaries(0), std::back_inserter(only_rare));
    Scheduler scheduler;
    const Job job(scheduler);
    // One cell's mean insulation at those boundaries.
    const auto dip_of = [&](const Enhancer& enhancer, std::size_t cell) {
      const MapPtr map = enhancer.enhance(maps[cell], {std::to_string(cell)}, job);
      const std::vector<double> all = measure_insulation(*map, types.bins().all(), 10, {}, job).score;
      std::vector<double> scores;
      scores.reserve(only_rare.size());
      for (const Bin bin : only_rare) scores.push_back(all[bin]);
      return mean_of(scores);
    };
    // Its mean over the rare or all the common cells.
    const auto dip = [&](const Enhancer& enhancer, bool rare) {
      std::vector<double> scores;
      for (std::size_t at = 0; at < maps.size(); ++at) {
        if (is_rare(at) == rare) scores.push_back(dip_of(enhancer, at));
      }
      return mean_of(scores);
    };
    const Enhancer pooled({"pooled"}, {}, cohort_of(maps));
    const Enhancer alone({}, {});
    const std::array dips{dip(pooled, true), dip(alone, true), dip(pooled, false), dip(alone, false)};
    qInfo("Rare cells: pooled %.2f, alone %.2f. Common cells: pooled %.2f, alone %.2f", dips[0], dips[1],
          dips[2], dips[3]);
    QCOMPARE_LT(dips[0], -0.3);
    QCOMPARE_GT(dips[2] - dips[0], 0.75 * (dips[3] - dips[1]));
    QCOMPARE_GT(dips[2], std::max(dips[3] - 0.05, 0.0));
    for (std::size_t at = 0; at < maps.size(); ++at) {
      // No rare cell loses a tenth of its dip, and no common one takes on a tenth of the rare cells'.
      const double own = dip_of(alone, at);
      QCOMPARE_LT(dip_of(pooled, at), is_rare(at) ? 0.9 * own : own - (0.1 * dips[1]));
      if (!is_rare(at)) QCOMPARE_GT(dip_of(pooled, at), own + (0.1 * dips[1]));
    }
  }

  void the_simulator_gives_the_articles_depths_and_ranges() {
    check_means(helix_type(0), {6637, 0.83, 44.84}, 0.02);
    check_means(helix_type(1), {6702, 0.91, 49.80}, 0.02);
    check_means(helix_type(2), {6437, 1.02, 53.96}, 0.02);
    const PoissonCells cells(helix_type(0), poisson_bins(61), 0);
    QCOMPARE_LE(std::abs(1830 - 82 - std::ssize(cells.truth(0)->pixels())), 9);
    REQUIRE_SHARED_DATA();
    // The article's covariates are one draw, by which depths vary by 4% and the ends of the range by more.
    const auto k562 = [](int type) {
      return k562_type(
          type,
          read_coordinates(shared_data(std::format("../reference/k562_coords/t{}.tsv.gz", type + 1)), {}));
    };
    check_means(k562(0), {7060, 0.90, 16.07}, 0.12);
    check_means(k562(1), {10390, 0.89, 34.41}, 0.12);
    check_means(k562(2), {13970, 0.87, 50.31}, 0.12);
  }
};

HICLENS_SUITE(ImputeTest);

}  // namespace
}  // namespace hiclens::test

#include "impute_test.moc"
