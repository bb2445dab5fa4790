#include <cmath>
#include <numeric>

#include "contacts/sampling.hpp"
#include "numerics/statistics.hpp"
#include "study/tracks/boundaries.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

constexpr Bp resolution = 40'000;
constexpr BinCount window = 10;
constexpr BinCount domain_bins = domain_length / resolution;

/// From 0.4 to 1, with a trough every 17 bins, which is out of step with the domains.
double planted_visibility(Bin bin) { return bin % 17 < 4 ? 0.4 : 1 - (0.1 * (bin % 3)); }

/// Keeps each contact with the chance that both of its bins are seen.
SparseMapPtr unevenly_covered(const SparseMap& map, std::uint64_t seed) {
  Random random(seed);
  Pixels kept;
  for (const Pixel& pixel : map.pixels()) {
    const double chance = planted_visibility(pixel.row) * planted_visibility(pixel.column);
    float count = 0;
    for (int contact = 0; contact < std::lround(pixel.value); ++contact)
      count += uniform(random) < chance ? 1 : 0;
    if (count > 0) kept.push_back({pixel.row, pixel.column, count});
  }
  return std::make_shared<SparseMap>(map.bins(), std::move(kept));
}

std::vector<Boundary> boundaries_of(const TracedMap& subject, int chromosome) {
  return call_boundaries(subject, measure_track(subject, chromosome, window, {}), {}, {});
}

class VisibilityTest : public QObject {
  Q_OBJECT

 private slots:
  void planted_visibility_is_recovered() {
    const TracedMap map = traced_raw(unevenly_covered(*synthetic_map({.contacts = 600'000}), 1), {});
    const BinRange bins = map.raw->bins().of(1);
    const std::vector<double> weights = map.visibility->weights(*map.raw, bins, {});
    std::vector<double> left_over;
    for (Bin bin = bins.begin + domain_bins; bin < bins.end - domain_bins; ++bin)
      left_over.push_back(weights[bin - bins.begin] * planted_visibility(bin));
    // The planted values span a factor of 2.5. A domain's edge has fewer near contacts, which also counts.
    QCOMPARE_LT(quantile(left_over, 0.9) / quantile(left_over, 0.1), 1.5);
    QCOMPARE_LT(std::abs(median(weights) - 1), 0.25);
  }

  void any_map_gets_finite_weights_that_do_not_depend_on_the_rows_asked_for() {
    Random random(7);
    for (const int contacts : {0, 1, 30, 1000, 30'000, 300'000}) {
      const TracedMap map = traced_raw(synthetic_map({.contacts = contacts, .seed = random()}), {});
      const BinRange bins = map.raw->bins().of(0);
      const std::vector<double> whole = map.visibility->weights(*map.raw, bins, {});
      for (Bin bin = 0; bin < bins.size(); ++bin) {
        QCOMPARE(std::isnan(whole[bin]), map.visibility->usable()[bin] == 0);
        QVERIFY(std::isnan(whole[bin]) || (whole[bin] >= 0.1 && whole[bin] <= 10));
      }
      const auto first = static_cast<Bin>(uniform_below(random, bins.size() - 300));
      const std::vector<double> part = map.visibility->weights(*map.raw, {first, first + 300}, {});
      for (Bin at = 0; at < std::ssize(part); ++at) QCOMPARE(part[at], whole[first + at]);
    }
  }

  void boundaries_follow_the_domains_and_not_the_coverage() {
    const TracedMap map =
        corrected(traced_raw(unevenly_covered(*synthetic_map({.contacts = 200'000}), 2), {}));
    const std::vector<Boundary> found = boundaries_of(map, 1);
    const auto is_at_edge = [](const Boundary& boundary) {
      return (boundary.bin.index + 2) % domain_bins <= 4;
    };
    QCOMPARE(std::ranges::count_if(found, is_at_edge), 14);
    QCOMPARE_LE(std::ssize(found), 15);
  }

  void coverage_alone_gives_no_boundaries() {
    Random random(3);
    const auto flat = shuffled_along_diagonals(*synthetic_map({.contacts = 200'000}), random, {});
    const TracedMap plain = traced_raw(unevenly_covered(*flat, 4), {});
    QCOMPARE_GT(
        call_boundaries(plain, measure_track(plain, 1, window, {}), {.least_strength = 0.3}, {}).size(), 10U);
    QCOMPARE(boundaries_of(corrected(plain), 1).size(), 0U);
  }

  void the_null_keeps_distances_and_follows_coverage() {
    const auto map = synthetic_map({.contacts = 100'000});
    const BinRange bins = map->bins().of(1);
    Pixels pixels = map->fetch(bins, bins, {});
    std::vector<float> coverage(bins.size());
    for (Bin bin = 0; bin < bins.size(); ++bin)
      coverage[bin] = std::array{0.0F, 1.0F, 2.0F, 2.0F, 1.0F}.at(bin * 7 / 3 % 5);
    std::erase_if(pixels, [&](const Pixel& pixel) {
      return coverage[pixel.row - bins.begin] * coverage[pixel.column - bins.begin] == 0;
    });
    Random random(5);
    const Pixels shuffled = shuffled_by_coverage(pixels, bins, coverage, random, {});
    for (const BinRange distances : {BinRange{2, 3}, BinRange{3, 30}})
      QCOMPARE(total(shuffled, distances), total(pixels, distances));
    std::array<double, 3> ends{};
    for (const Pixel& pixel : shuffled) {
      if (pixel.distance() < 2) continue;
      for (const Bin end : {pixel.row, pixel.column})
        ends.at(std::lround(coverage[end - bins.begin])) += pixel.value;
    }
    QCOMPARE(ends[0], 0.0);
    QCOMPARE_LT(std::abs((ends[2] / ends[1]) - 2), 0.3);
  }

  void a_dip_that_is_empty_or_level_is_a_boundary() {
    const auto deep = synthetic_map({.contacts = 200'000});
    const Bin cut = deep->bins().of(1).begin + (5 * domain_bins);
    Pixels pixels = all_pixels(*deep);
    std::erase_if(pixels, [&](const Pixel& pixel) {
      return pixel.row <= cut + 2 && pixel.column >= cut - 2 && pixel.distance() > 1;
    });
    const TracedMap map = traced_raw(std::make_shared<SparseMap>(deep->bins(), pixels), {});
    const std::vector<Boundary> found = boundaries_of(map, 1);
    QCOMPARE(std::ranges::count(found, LocalBin{5 * domain_bins}, &Boundary::bin), 1);
  }
};

HICLENS_SUITE(VisibilityTest);

}  // namespace
}  // namespace hiclens::test

#include "visibility_test.moc"
