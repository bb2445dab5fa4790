#include "support/suite.hpp"

namespace hiclens::test {
namespace {

fs::path fixture(const std::string& name) { return fs::path(HICLENS_SOURCE_DIR) / "tests/data" / name; }

class FixturesTest : public QObject {
  Q_OBJECT

 private slots:
  /// tests/peers/make_fixtures.py wrote them with cooler and hictkpy. chr1 has bins 0 to 9, and chr2 10
  /// to 14.
  void files_of_other_programs_give_their_pixels() {
    const Pixels fine{{0, 0, 3}, {0, 4, 1}, {1, 5, 2}, {2, 12, 1}, {9, 9, 4}, {10, 14, 70'000}};
    const Pixels coarse{{0, 0, 3}, {0, 2, 3}, {1, 6, 1}, {4, 4, 4}, {5, 7, 70'000}};
    for (const char* name : {"tiny.cool", "tiny.mcool", "tiny.scool::/cells/a", "tiny.hic"}) {
      QVERIFY2(pixels_of(fixture(name), 100'000) == fine, name);
      QVERIFY2(pixels_of(fixture(name), 200'000) == coarse, name);
      QCOMPARE((*open_cell(fixture(name))->info().genome)[1].length, 450'000);
    }
    QCOMPARE(names_of(cells_of(fixture("tiny.scool"))), std::vector<std::string>({"a", "b"}));
    QCOMPARE(total(pixels_of(fixture("tiny.scool::/cells/b"), 100'000)), 4.0);
  }
};

HICLENS_SUITE(FixturesTest);

}  // namespace

}  // namespace hiclens::test

#include "fixtures_test.moc"
