#include "analysis/contact_summary.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/pooling.hpp"
#include "contacts/sampling.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

class ContactsTest : public QObject {
  Q_OBJECT

 private slots:
  void duplicates_are_those_of_a_search_over_all_pairs() {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      Random random(seed);
      const auto draw = [&](int below) { return static_cast<std::int32_t>(uniform_below(random, below)); };
      Contacts contacts(300);
      for (Contact& contact : contacts)
        (contact = {draw(2), draw(30'000), draw(2), draw(30'000)}).order_ends();
      double expected = 0;
      for (const Contact& later : contacts) {
        expected += std::ranges::any_of(contacts,
                                        [&](const Contact& earlier) {
                                          return earlier.chromosome1 == later.chromosome1 &&
                                                 earlier.chromosome2 == later.chromosome2 &&
                                                 std::pair(earlier.position1, earlier.position2) <
                                                     std::pair(later.position1, later.position2) &&
                                                 later.position1 - earlier.position1 <= 1000 &&
                                                 std::abs(later.position2 - earlier.position2) <= 1000;
                                        })
                        ? 1
                        : 0;
      }
      QCOMPARE(remove_duplicates(contacts, {}), expected);
      QCOMPARE(static_cast<double>(contacts.size()), 300 - expected);
    }
  }

  void contacts_on_different_homologues_are_no_duplicates() {
    Contacts contacts{{0, 100, 0, 9000, 1, Homologue::paternal},
                      {0, 110, 0, 9000, 1, Homologue::maternal},
                      {0, 120, 0, 9000}};
    QCOMPARE(remove_duplicates(contacts, {}), 1.0);
  }

  void coarsening_equals_binning_coarsely() {
    const MapPtr fine = synthetic_map({}, 10'000);
    Random random(3);
    for (const Bp factor : {2, 3, 7, 100, 5000}) {
      const MapPtr coarse = coarsened(fine, factor * 10'000);
      const auto direct = synthetic_map({}, factor * 10'000);
      QVERIFY(all_pixels(*coarse) == all_pixels(*direct));
      for (int trial = 0; trial < 20; ++trial) {
        const auto bin = [&] {
          return static_cast<Bin>(uniform_below(random, coarse->bins().size() + 4)) - 2;
        };
        const BinRange rows{bin(), bin()};
        const BinRange columns{bin(), bin()};
        Pixels expected = all_pixels(*direct);
        std::erase_if(expected, [&](const Pixel& pixel) {
          return !rows.contains(pixel.row) || !columns.contains(pixel.column);
        });
        QVERIFY(coarse->fetch(rows, columns, {}) == expected);
      }
    }
  }

  void the_parts_of_a_split_add_up_to_the_whole() {
    const auto map = synthetic_map({}, 500'000);
    Random random(1);
    const MapSplit by_share = split_by_fraction(*map, 0.3, random);
    const MapSplit by_depth = split_to_depth(*map, 1234, random);
    QCOMPARE_LT(std::abs(total(all_pixels(*by_share.kept)) - 9000), 400);
    QCOMPARE(depth_of(*by_depth.kept, {}), 1234.0);
    for (const MapSplit& split : {by_share, by_depth}) {
      MapPool pool(map->bins());
      pool.add(*split.kept);
      pool.add(*split.rest);
      QVERIFY(all_pixels(*std::move(pool).sum()) == all_pixels(*map));
    }
  }

  void shuffling_keeps_each_diagonal_and_avoids_gaps() {
    const auto map = synthetic_map();
    const BinRange bins = map->bins().of(0);
    std::vector<std::uint8_t> usable(bins.size(), 1);
    const BinRange empty = map->bins().of(gap);
    std::fill(usable.begin() + empty.begin, usable.begin() + empty.end, 0);
    Random random(1);
    const Pixels before = map->fetch(bins, bins, {});
    const Pixels after = shuffled_along_diagonals(before, bins, usable, random, {});
    QVERIFY(before != after);
    for (BinCount distance = 0; distance < bins.size(); ++distance) {
      QCOMPARE(total(after, {distance, distance + 1}), total(before, {distance, distance + 1}));
    }
    QVERIFY(std::ranges::none_of(after, [&](const Pixel& pixel) {
      return empty.contains(pixel.row) || empty.contains(pixel.column);
    }));
  }

  void maps_are_matched_by_chromosome_not_by_bin() {
    const auto map = synthetic_map();
    const auto other =
        std::make_shared<Genome>("", std::vector<Chromosome>{{"X", 5'000'000}, {"2", 17'500'000}});
    const GenomePtr merged = merged_genome(other, map->bins().genome());
    QCOMPARE(merged->size(), 3);
    const MapPtr moved = onto_genome(map, merged, {});
    const auto between = [](const ContactMap& from, int a, int b) {
      return total(from.fetch(from.bins().of(a), from.bins().of(b), {}));
    };
    QCOMPARE(between(*moved, 2, 2), between(*map, 0, 0));
    QCOMPARE(between(*moved, 1, 2), between(*map, 0, 1));
    VERIFY_HOLDS(refusal([&] { std::ignore = merged_genome(other, Genome("", {{"chr2", 17'000'000}})); }),
                 "another assembly");
  }
};

HICLENS_SUITE(ContactsTest);

}  // namespace
}  // namespace hiclens::test

#include "contacts_test.moc"
