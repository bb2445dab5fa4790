#include <cmath>
#include <numbers>

#include "analysis/boundary_threshold.hpp"
#include "analysis/cell_profile.hpp"
#include "analysis/insulation.hpp"
#include "analysis/raster.hpp"
#include "analysis/scores/heldout.hpp"
#include "analysis/scores/map_scores.hpp"
#include "contacts/sampling.hpp"
#include "numerics/eigenvectors.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

class AnalysisTest : public QObject {
  Q_OBJECT

 private slots:
  void prominence_is_the_lower_of_the_two_rises() {
    const double none = std::nan("");
    const std::vector<double> track{3, 1, 2, none, 0, 5, 4, 4, 6, 2, 7};
    const std::vector<double> expected{none, 1, none, none, 6, none, none, none, none, 4, none};
    const std::vector<double> found = minima_prominence(track);
    for (std::size_t at = 0; at < track.size(); ++at) QCOMPARE(found[at], expected[at]);
  }

  void diamonds_equal_a_sum_over_the_dense_map() {
    const auto map = synthetic_map({}, 200'000);
    const BinRange bins = map->bins().of(1);
    const Raster dense = rasterise(*map, bins, bins, 1, {}, {});
    for (const BinCount window : {2, 5, 200}) {
      const Insulation insulation = measure_insulation(*map, bins, window, {}, {});
      for (Bin bin = bins.begin; bin < bins.end; ++bin) {
        double sum = 0;
        double pixels = 0;
        for (Bin row = std::max(bin - window + 1, bins.begin); row <= bin; ++row) {
          for (Bin column = std::max(bin, row + 2); column < std::min(bin + window, bins.end);
               ++column, ++pixels) {
            sum += dense.values[dense.index(column, row)];
          }
        }
        QCOMPARE(insulation.contacts[bin - bins.begin], sum);
        QCOMPARE(insulation.valid_pixels[bin - bins.begin], pixels);
      }
    }
  }

  void a_threshold_needs_calls_that_the_null_lacks() {
    std::vector<double> weak(100);
    for (int at = 0; double& strength : weak) strength = 0.005 * ++at;
    std::vector<double> with_strong = weak;
    with_strong.insert(with_strong.end(), 20, 3.0);
    QVERIFY(std::isinf(threshold_against_null(weak, weak, 1)));
    QCOMPARE(threshold_against_null(with_strong, weak, 1),
             0.5);  // 21 calls, of which the null explains 1 + 1
  }

  void a_gap_is_found_and_chance_is_not_one() {
    const CellProfile deep = profile_cell(synthetic_map(), 0, {});
    const BinRange empty = deep.map->bins().of(gap);
    for (Bin bin = 0; bin < deep.map->bins().size(); ++bin)
      QCOMPARE(deep.usable[bin] == 0, empty.contains(bin));
    QCOMPARE(std::ranges::count(profile_cell(synthetic_map({.contacts = 60}), 0, {}).usable, 0), 0);
  }

  void clumping_tells_a_cell_from_its_shuffle() {
    const auto map = synthetic_map();
    Random random(1);
    constexpr std::size_t far_in_squares_of_four = 5;
    QCOMPARE_GT(profile_cell(map, 0, {}).clumping[far_in_squares_of_four], 0.15F);
    QCOMPARE_LT(
        std::abs(
            profile_cell(shuffled_along_diagonals(*map, random, {}), 0, {}).clumping[far_in_squares_of_four]),
        0.1F);
  }

  void two_loci_that_touch_one_place_share_a_partner() {
    const Bins bins(genome_of({}), 40'000);
    const Bin trans = bins.of(1).begin + 100;
    const PartnerIndex index(bins, {{10, trans}, {14, trans}, {20, trans + 1}, {10, 11}, {11, 30}});
    const Band exact = index.shared(bins.of(0), {0, 40}, {-8, 32}, {1, 2});
    QCOMPARE(exact.at(10, 4), 2.0F);
    QCOMPARE(exact.at(14, -4), 2.0F);
    QCOMPARE(std::ranges::count(exact.values(), 2.0F), 2);
    QCOMPARE(index.shared(bins.of(0), {0, 40}, {0, 32}, {1, 1}).at(10, 20), 2.0F);
    QCOMPARE(index.shared(bins.of(0), {0, 40}, {0, 32}, {4, 2}).at(14, 6), 2.0F);
  }

  void the_strict_score_punishes_what_the_forgiving_one_lets_pass() {
    Random random(1);
    const MapSplit halves = split_by_fraction(*synthetic_map({}, 200'000), 0.5, random);
    const HeldoutScore truth =
        score_heldout(*synthetic_map({.contacts = 1'500'000, .seed = 2}, 200'000), *halves.rest, {});
    const HeldoutScore noise =
        score_heldout(*shuffled_along_diagonals(*halves.kept, random, {}), *halves.rest, {});
    QCOMPARE_GT(truth.strict, 0.1);
    QCOMPARE_LT(noise.forgiving, 0.002);
    QCOMPARE_LT(noise.strict, -1.0);
  }

  void hicrep_of_a_map_with_itself_is_one_however_sparse() {
    for (const int contacts : {30, 300, 30'000}) {
      const auto map = synthetic_map({.contacts = contacts}, 200'000);
      QCOMPARE(hicrep_score(*map, *map, map->bins().of(0), 25, 1, {}), 1.0);
    }
  }

  void the_highest_eigenvalues_are_found_beside_a_larger_negative_one() {
    // Cosines of whole periods are orthogonal.
    constexpr std::size_t size = 200;
    const std::array values{-9.0, 5.0, 4.9, 1.0};
    const auto wave = [](std::size_t rank, std::size_t at) {
      return std::cos(2 * std::numbers::pi * static_cast<double>((rank + 1) * at) / size) / 10;
    };
    std::vector<double> matrix(size * size);
    for (std::size_t entry = 0; entry < matrix.size(); ++entry) {
      for (std::size_t rank = 0; rank < values.size(); ++rank)
        matrix[entry] += values.at(rank) * wave(rank, entry / size) * wave(rank, entry % size);
    }
    const std::vector<Eigenpair> pairs = leading_eigenpairs(matrix, size, 5, EigenOrder::highest, {});
    QCOMPARE(pairs.size(), 3U);
    QCOMPARE_LT(
        std::abs(leading_eigenpairs(matrix, size, 1, EigenOrder::largest_in_size, {}).at(0).value + 9), 1e-6);
    for (std::size_t rank = 1; const Eigenpair& pair : pairs) {
      QCOMPARE_LT(std::abs(pair.value - values.at(rank)), 1e-6);
      QCOMPARE_LT(std::abs(std::abs(pair.vector[7]) - std::abs(wave(rank++, 7))), 1e-5);
    }
  }

  void a_lone_contact_shows_on_both_sides_at_any_zoom() {
    const SparseMap map(Bins(genome_of({}), 1000), {{5, 20'000, 1}});
    const Raster raster = rasterise(map, {0, 30'000}, {0, 30'000}, 100, {}, {});
    QCOMPARE(raster.values[raster.index(5, 20'000)], 1.0F);
    QCOMPARE(raster.values[raster.index(20'000, 5)], 1.0F);
    QCOMPARE(std::ranges::count(rasterise(map, {19'000, 21'000}, {0, 10}, 1, {}, {}).values, 1.0F), 1);
  }
};

HICLENS_SUITE(AnalysisTest);

}  // namespace
}  // namespace hiclens::test

#include "analysis_test.moc"
