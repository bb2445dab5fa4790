#include "base/random.hpp"
#include "fuzz/targets.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

class DamagedFilesTest : public QObject {
  Q_OBJECT

 private slots:
  /// The fuzzer's seeds and findings, as they are and with a few bytes changed or cut off.
  void a_parser_reads_or_refuses_but_never_fails_otherwise() {
    const Scratch scratch;
    int inputs = 0;
    for (const auto& input :
         fs::recursive_directory_iterator(fs::path(HICLENS_SOURCE_DIR) / "tests/fuzz/inputs")) {
      if (input.is_directory()) continue;
      Random random(stable_hash(input.path().filename().string()));
      std::string bytes = read_file(input);
      for (int round = 0; round < 20; ++round) {
        QVERIFY_THROWS_NO_EXCEPTION(
            parse_with(input.path().parent_path().filename(), scratch.write("input", bytes)));
        bytes = read_file(input);
        bytes[uniform_below(random, std::ssize(bytes))] = static_cast<char>(random());
        if (round % 4 == 0) bytes.resize(uniform_below(random, std::ssize(bytes)));
      }
      ++inputs;
    }
    QCOMPARE_GE(inputs, 6);
  }

  void a_damaged_cooler_is_refused_or_read_unchanged() {
    const Scratch scratch;
    const std::string whole = read_file(scratch.write_cell("whole.cool"));
    const Pixels expected = all_pixels(*synthetic_map());
    int refused = 0;
    // The compressed columns, whose checksums show damage.
    for (std::size_t at = whole.size() / 3; at < 2 * whole.size() / 3; at += 997) {
      const fs::path file = scratch.write("damaged.cool", std::string(whole).replace(at, 4, "????"));
      refused += refusal([&] { QVERIFY(pixels_of(file) == expected); }).empty() ? 0 : 1;
    }
    QCOMPARE_GT(refused, 5);
  }
};

HICLENS_SUITE(DamagedFilesTest);

}  // namespace
}  // namespace hiclens::test

#include "damaged_files_test.moc"
