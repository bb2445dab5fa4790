#include <cmath>

#include "analysis/scores/heldout.hpp"
#include "contacts/sampling.hpp"
#include "study/tracks/boundaries.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

std::shared_ptr<const Enhancer> enhancer(Precision precision = Precision::automatic) {
  QFETCH_GLOBAL(const QString, method);
  return std::make_shared<Enhancer>(Recipe{method.toStdString()}, Hardware{Device::automatic, precision});
}

class EnhanceTest : public QObject {
  Q_OBJECT

 private slots:
  void initTestCase_data() {
    QTest::addColumn<QString>("method");
    for (const char* method : {"lens", "gaussian"}) QTest::newRow(method) << QString(method);
  }

  void a_region_alone_equals_the_same_region_of_the_whole() {
    const auto enhanced = enhancer(Precision::float32)->enhance(synthetic_map(), {}, {});
    const Fit* fit = &enhanced->fit();
    const CellProfile cell = profile_cell(synthetic_map(), default_reach + Fit::context_distances, {});
    Random random(1);
    for (const int chromosome : {0, 1}) {
      const BinRange bins = cell.map->bins().of(chromosome);
      const Band whole = fit->predict(cell, bins, default_reach, {});
      for (int trial = 0; trial < 8; ++trial) {
        const Bin first = bins.begin + static_cast<Bin>(uniform_below(random, bins.size()));
        const BinRange rows = bins.within(
            {first, first + (trial % 2 == 0 ? 128 - ((first - bins.begin) % 8) : 1 + (trial * 20))});
        const Band part = fit->predict(cell, rows, default_reach, {});
        for (Bin row = rows.begin; row < rows.end; ++row) {
          for (BinCount distance = 1; distance < default_reach; ++distance) {
            QCOMPARE_LE(std::abs(part.at(row, distance) - whole.at(row, distance)),
                        1e-4 * whole.at(row, distance));
          }
        }
      }
    }
  }

  void totals_stay_and_what_is_out_of_reach_is_unchanged() {
    const auto raw = synthetic_map();
    const Pixels enhanced = all_pixels(*enhancer()->enhance(raw, {}, {}));
    for (const BinRange distances : {BinRange{2, 10}, {10, 40}, {40, 128}}) {
      QCOMPARE_LT(std::abs((total(enhanced, distances) / total(all_pixels(*raw), distances)) - 1), 0.1);
    }
    const Bins& bins = raw->bins();
    const auto unchanged = [&](Pixels pixels) {
      std::erase_if(pixels, [&](const Pixel& pixel) {
        return pixel.distance() > 0 && pixel.distance() < 128 &&
               bins.chromosome_of(pixel.row) == bins.chromosome_of(pixel.column);
      });
      return pixels;
    };
    QVERIFY(unchanged(enhanced) == unchanged(all_pixels(*raw)));
    QVERIFY(std::ranges::is_sorted(enhanced, {}, &Pixel::key));
    QVERIFY(std::ranges::all_of(enhanced, [empty = bins.of(gap)](const Pixel& pixel) {
      return pixel.value > 0 && std::isfinite(pixel.value) && !empty.contains(pixel.row) &&
             !empty.contains(pixel.column);
    }));
  }

  void hidden_contacts_are_predicted_better_than_by_the_raw_map() {
    Random random(1);
    const MapSplit halves = split_by_fraction(*synthetic_map(), 0.5, random);
    QCOMPARE_GT(score_heldout(*enhancer()->enhance(halves.kept, {}, {}), *halves.rest, {}).forgiving,
                score_heldout(*halves.kept, *halves.rest, {}).forgiving + 0.05);
  }

  void boundaries_are_found_where_they_are_and_not_in_a_shuffle() {
    const auto call = [](const MapPtr& raw) {
      const TracedMap subject = corrected(traced_enhanced(enhancer()->enhance(raw, {}, {}), enhancer()));
      return call_boundaries(subject, measure_track(subject, 0, 10, {}), {}, {});
    };
    const auto raw = synthetic_map();
    const std::vector<Boundary> found = call(raw);
    QCOMPARE_GE(found.size(), 18U);
    for (const Boundary& boundary : found) {
      QCOMPARE_LE(std::abs(std::remainder(boundary.bin.index * 40e3, domain_length)), 80e3);
      QCOMPARE_LT(boundary.raw_across, std::max(boundary.raw_left, boundary.raw_right));
    }
    Random random(1);
    QCOMPARE_LE(call(shuffled_along_diagonals(*raw, random, {})).size(), found.size() / 10);
  }

  void odd_maps_give_sound_values() {
    const CellPlan tiny{.chromosomes = {{"a", 1}, {"b", 50'000}, {"c", 200'000}, {"d", 3'000'000}},
                        .contacts = 10};
    for (const auto& raw :
         {synthetic_map(tiny), synthetic_map({.contacts = 0}), synthetic_map({.contacts = 1}),
          synthetic_map({.contacts = 300'000}, 1'000'000), synthetic_map({}, 100'000'000)}) {
      const Pixels enhanced = all_pixels(*enhancer()->enhance(raw, {}, {}));
      QVERIFY(std::ranges::all_of(
          enhanced, [](const Pixel& pixel) { return pixel.value > 0 && std::isfinite(pixel.value); }));
      QCOMPARE_LE(total(enhanced), (1.2 * total(all_pixels(*raw))) + 3);
    }
  }

  void the_reach_is_chosen_or_follows_the_resolution() {
    const GenomePtr genome = genome_of({.chromosomes = {{"chr1", 250'000'000}}});
    QCOMPARE(reach_in_bins(Bins(genome, 40'000), 0), 128);
    QCOMPARE(reach_in_bins(Bins(genome, 500'000), 0), 500);
    const auto raw = synthetic_map();
    QFETCH_GLOBAL(QString, method);
    const auto reaching =
        Enhancer({.method = method.toStdString(), .max_distance = 400'000}, {}).enhance(raw, {}, {});
    const EnhancedMap& near = *reaching;
    QCOMPARE(total(all_pixels(near), {10, max_bins}), total(all_pixels(*raw), {10, max_bins}));
    VERIFY_HOLDS(refusal([&] { std::ignore = reach_in_bins(Bins(genome, 10'000), 200'000'000); }),
                 "20.48 Mb");
  }
};

HICLENS_SUITE(EnhanceTest);

}  // namespace
}  // namespace hiclens::test

#include "enhance_test.moc"
