#include <format>

#include "genome/assemblies.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

/// Long enough to be parsed in several blocks.
CellPlan plan() { return {.contacts = 20'000}; }

/// One line a contact; {0} to {3} are chromosome, position, chromosome, position.
std::string rows(std::string_view format) {
  std::string text;
  for (const Contact& contact : synthetic_contacts(plan())) {
    const std::array names{std::format("chr{}", contact.chromosome1 + 1),
                           std::format("chr{}", contact.chromosome2 + 1)};
    const std::array positions{contact.position1 + 1, contact.position2 + 1};
    text += std::vformat(format, std::make_format_args(names[0], positions[0], names[1], positions[1]));
  }
  return text;
}

class TablesTest : public QObject {
  Q_OBJECT

 private slots:
  void every_layout_gives_the_same_map_data() {
    QTest::addColumn<QByteArray>("text");
    const auto add = [](const char* name, const std::string& text) {
      QTest::newRow(name) << QByteArray::fromStdString(text);
    };
    const std::string clean = rows("{0}\t{1}\t{2}\t{3}\n");
    add("tabs", clean);
    add("spaces and counts", rows("{0}  {1} {2} {3} 1.0\n"));
    add("either order", rows("{2}\t{3}\t{0}\t{1}\n"));
    add("prefixes and a well", rows("mm10_{0}\t{1}\tmm10_{2}\t{3}\tA1,A8\n"));
    add("half positions", rows("{0}\t{1}.5\t{2}\t{3}.0\n"));
    add("commented header", "#chr_A\tpos_A\tchr_B\tpos_B\n" + clean);
    add("no last line ending", clean.substr(0, clean.size() - 1));
    add("Windows CSV",
        "\xEF\xBB\xBF"
        "CHR1,POS1,CHR2,POS2\r\n" +
            rows("{0},{1},{2},{3}\r\n") + ",,,\r\n");
    add("semicolons and a title",
        "Cell 7;;;\n;;;\nChrom 1;Pos 1;Chrom 2;Pos 2\n" + rows("{0};{1},5;{2};{3}\n\n"));
    add("old Mac", rows("{0}\t{1}\t{2}\t{3}\r"));
    add("from R", "\"\",\"chr1\",\"pos1\",\"chr2\",\"pos2\"\n" + rows("\"7\",\"{0}\",{1},\"{2}\",{3}\n"));
    add("columns in another order", "pos2\tchr2\tmapq\tpos1\tchr1\n" + rows("{3}\t{2}\t60\t{1}\t{0}\n"));
    add("4DN", "## pairs format v1.0\n#columns: readID chr1 pos1 chr2 pos2 strand1 strand2\n" +
                   rows("r\t{0}\t{1}\t{2}\t{3}\t+\t-\n"));
    add("4DN without a header", rows("r\t{0}\t{1}\t{2}\t{3}\t+\t-\tUU\nr\t{0}\t{3}\t{0}\t1\t+\t-\tDD\n"));
    add("dip-c", rows("{0},{1},.\t{2},{3},1\n"));
    add("NCC", rows("{0} {1} 9 1 99 + {2} {3} 9 1 99 - 1.1 7 0\n"));
    add("HiC-Pro", rows("read\t{0}\t{1}\t+\t{2}\t{3}\t-\t300\tf1\tf2\t42\t42\n"));
    add("Juicer short", rows("0 {0} {1} 5 16 {2} {3} 6\n"));
    add("Juicer medium", rows("read 0 {0} {1} 5 16 {2} {3} 6 60 60\n"));
    add("Juicer long", rows("0 {0} {1} 5 16 {2} {3} 6 60 9M ACGT 60 9M ACGT a b\n"));
    add("scHiCluster", rows("x\t{0}\t{1}\ty\tz\t{2}\t{3}\n"));
    add("Higashi", "chrom1\tpos1\tchrom2\tpos2\tcount\n" + rows("{0}\t{1}\t{2}\t{3}\t1\n"));
    const QString wide = QChar(QChar::ByteOrderMark) + QString::fromStdString(rows("{0}\t{1}\t{2}\t{3}\r\n"));
    QTest::newRow("Unicode text") << QByteArray(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size());
  }
  void every_layout_gives_the_same_map() {
    QFETCH(const QByteArray, text);
    const Scratch scratch;
    const Pixels expected =
        all_pixels(*bin_contacts(synthetic_contacts(plan()), Bins(find_assembly("mm10"), 40'000), {}));
    QVERIFY(pixels_of(scratch.write("cell.txt", text.toStdString()), 40'000,
                      {.genome = "mm10", .keep_duplicates = true}) == expected);
  }

  void binned_tables_give_the_same_map() {
    const Scratch scratch;
    const std::string sizes = scratch.write_sizes();
    const auto map = synthetic_map({}, 1'000'000);
    const auto table = [&](std::string_view format, Bp offset, Bp unit = 1) {
      std::string text;
      for (const Pixel& pixel : map->pixels()) {
        const Region a = map->bins().region_of(pixel.row);
        const Region b = map->bins().region_of(pixel.column);
        const std::array<Bp, 6> numbers{a.chromosome + 1, (a.start / unit) + offset, a.end,
                                        b.chromosome + 1, (b.start / unit) + offset, b.end};
        text += std::vformat(format,
                             std::make_format_args(numbers[0], numbers[1], numbers[2], numbers[3], numbers[4],
                                                   numbers[5], pixel.value, pixel.row, pixel.column));
      }
      return text;
    };
    const auto reads_right = [&](const std::string& text, const ImportOptions& options) {
      return pixels_of(scratch.write("cell.matrix", text), 1'000'000, options) == all_pixels(*map);
    };
    constexpr std::string_view five = "chr{0}\t{1}\tchr{3}\t{4}\t{6}\n";
    for (const Bp offset : {0, 1, 500'000}) QVERIFY(reads_right(table(five, offset), {.genome = sizes}));
    QVERIFY(reads_right(table("{0}\t{1}\t{2}\t{3}\t{4}\t{5}\t{6}\n", 0), {.genome = sizes}));
    VERIFY_HOLDS(refusal([&] { reads_right(table(five, 0, 1'000'000), {.genome = sizes}); }), "bin numbers");
    QVERIFY(reads_right(table(five, 0, 1'000'000), {.genome = sizes, .bin_size = 1'000'000}));

    std::string bed;
    for (Bin bin = 0; bin < map->bins().size(); ++bin) {
      const Region region = map->bins().region_of(bin);
      bed += std::format("chr{}\t{}\t{}\t{}\n", region.chromosome + 1, region.start, region.end, bin);
    }
    scratch.write("cell_abs.bed", bed);
    QVERIFY(reads_right(table("{7}\t{8}\t{6}\n", 0), {}));
  }

  void matrices_are_read_once_not_twice() {
    const Scratch scratch;
    const ImportOptions options{.genome = "mm10", .bin_size = 1000, .chromosome = "chr1"};
    const Pixels expected{{0, 0, 5}, {0, 1, 2}, {1, 3, 7}};
    for (const char* text :
         {"5 2 0 0\n2 0 0 7\n0 0 0 0\n0 7 0 0\n", "5,2,0,0\n0,0,0,7\nNA,NA,NA,NA\n0,0,0,0\n",
          "0 0 5\n0 1 2\n1 0 2\n3 1 7\n1 3 7\n"}) {
      QVERIFY2(pixels_of(scratch.write("m.txt", text), 1000, options) == expected, text);
    }
    QVERIFY(pixels_of(
                scratch.write("m.txt", "\ta\tb\nb1|mm10|chr1:1-1001\t5\t2\nb2|mm10|chr1:1001-2001\t2\tNA\n"),
                1000) == Pixels({{0, 0, 5}, {0, 1, 2}}));
    VERIFY_HOLDS(refusal([&] {
                   std::ignore =
                       open_cell(scratch.write("m.txt", "5 2 0 0\n3 0 0 7\n0 0 0 0\n0 7 0 0\n"), options);
                 }),
                 "not symmetric");
    VERIFY_HOLDS(
        refusal([&] {
          std::ignore = open_cell(
              scratch.write("v.bg2", "1\t0\t5000\t1\t5000\t7000\t3\n1\t7000\t16000\t1\t7000\t16000\t3\n"),
              {.genome = "mm10"});
        }),
        "variable bins");
  }

  void one_table_may_hold_many_cells() {
    const Scratch scratch;
    const ImportOptions options{.genome = "mm10", .wanted_resolution = 1'000'000};
    for (const char* text :
         {"cell_name\tcell_"
          "id\tchrom1\tpos1\tchrom2\tpos2\tcount\nb\t0\t1\t0\t1\t1000000\t2\na\t1\t1\t0\t1\t2000000\t3\n",
          "chr1,start1,chr2,start2,b,a\nchr1,0,chr1,1000000,2,0\nchr1,0,chr1,2000000,0,3\n"}) {
      const std::vector<CellEntry> cells = cells_of(scratch.write("data.txt", text), options);
      QCOMPARE(names_of(cells), std::vector<std::string>({"b", "a"}));
      QVERIFY(all_pixels(*cells[1].load({})->map(1'000'000, {})) == Pixels({{0, 2, 3}}));
    }
    const auto by_pairs = cells_of(scratch.write("pairs_chr1.txt", "1 0 0 0\n0 0 0 4\n0 0 0 9\n"),
                                   {.genome = "mm10", .bin_size = 1000});
    QCOMPARE(by_pairs.size(), 4U);
    QVERIFY(all_pixels(*by_pairs[3].load({})->map(1000, {})) == Pixels({{0, 2, 4}, {1, 2, 9}}));
  }

  void what_is_dropped_is_counted_by_reason() {
    const Scratch scratch;
    const SourcePtr cell =
        open_cell(scratch.write("a.pairs",
                                "## pairs format v1.0\n#chromsize: chr1 900000\n#columns: readID chrom1 pos1 "
                                "chrom2 pos2 strand1 strand2 pair_type\n"
                                "a\tchr1\t100\tchr1\t50000\t+\t+\tUU\nb\tchr1\t600\tchr1\t50900\t+\t+"
                                "\tRU\nc\tchr1\t100\tchr1\t50000\t+\t+\tDD\n"
                                "d\t!\t0\tchr1\t5\t-\t+\tNU\ne\tchr1\t7\tchrUn\t5\t+\t+"
                                "\tUU\nf\tchr1\t9000\tchr1\t70000\t+\t+\tUU\n"));
    const std::map<std::string, double> expected{{"duplicates", 1},
                                                 {"marked as duplicates", 1},
                                                 {"not uniquely mapped", 1},
                                                 {"unmapped or on other chromosomes", 1}};
    QCOMPARE(cell->info().report.dropped, expected);
    QCOMPARE(cell->contacts()->size(), 2U);

    const std::string line = "chr1 100 9 1 99 + chr1 90000 9 1 99 - ";
    const SourcePtr ncc = open_cell(scratch.write("a.ncc", line + "2.1 1 0\n" + line + "0.1 1 0\n" + line +
                                                               "2.0 2 0\n" + line + "0.1 2 0\n"),
                                    {.genome = "mm10"});
    QCOMPARE(ncc->contacts()->size(), 1U);
    QCOMPARE(ncc->info().report.dropped.at("not uniquely mapped"), 1.0);
  }

  void a_fifth_column_is_a_count_unless_ignored() {
    const Scratch scratch;
    const fs::path file = scratch.write("a.txt", "chr1 1234 chr1 91011 3.0\nchr2 5678 chr2 121314 2.0\n");
    QCOMPARE(total(pixels_of(file, 40'000, {.genome = "mm9"})), 5.0);
    QCOMPARE(total(pixels_of(file, 40'000, {.genome = "mm9", .ignore_counts = true})), 2.0);
    scratch.write("a.txt", "chr1 1234 chr1 91011 30 42\n");
    VERIFY_HOLDS(refusal([&] { std::ignore = open_cell(file, {.genome = "mm9"}); }), "which is the count");
    QCOMPARE(total(pixels_of(file, 40'000, {.genome = "mm9", .columns = {1, 2, 3, 4, 6}})), 42.0);
  }

  void a_bedpe_name_or_score_is_not_taken_for_a_count() {
    const Scratch scratch;
    const ImportOptions options{.genome = "mm10"};
    QCOMPARE(total(pixels_of(scratch.write("reads.bedpe", "chr1 1234 1284 chr1 91011 91061 1000 60 + -\n"),
                             40'000, options)),
             1.0);
    const fs::path bins = scratch.write("bins.bedpe", "chr1 0 10000 chr1 50000 60000 . 7\n");
    VERIFY_HOLDS(refusal([&] { std::ignore = open_cell(bins, options); }),
                 "whether the score in column 8 is a count");
  }

  void short_tables_and_stray_barcodes_are_not_misjudged() {
    const Scratch scratch;
    const ImportOptions options{.genome = "mm10"};
    VERIFY_HOLDS(refusal([&] {
                   std::ignore =
                       open_cell(scratch.write("a.txt", "chr1 3 chr1 6 2\nchr1 4 chr1 9 1\n"), options);
                 }),
                 "bin numbers");
    const fs::path many = scratch.write("b.txt",
                                        "cell chr1 pos1 chr2 pos2\njunk chrUn_x 5 chrUn_x 90001\na chr1 1234 "
                                        "chr1 91011\na chr2 1234 chr2 91011\n");
    QCOMPARE(cells_of(many, options).front().load({})->info().report.dropped_total(), 1.0);
    QVERIFY(pixels_of(scratch.write("m.csv", "b1|mm10|chr1:1-1001,5,2\nb2|mm10|chr1:1001-2001,2,0\n"),
                      1000) == Pixels({{0, 0, 5}, {0, 1, 2}}));
  }

  void a_duplicate_passes_on_its_homologues() {
    const Scratch scratch;
    const SourcePtr cell =
        open_cell(scratch.write("a.con", "1,1001,.\t1,90001,.\n1,1002,0\t1,90002,0\n1,1003,1\t1,90003,1\n"),
                  {.genome = "hg19"});
    QCOMPARE(cell->contacts()->size(), 2U);
    QCOMPARE(cell->contacts()->front().homologue1, Homologue::paternal);
  }

  void homologues_are_kept_apart_and_merged_for_viewing() {
    const Scratch scratch;
    for (const char* text : {"1,1001,0\t1,90001,1\n1,1002,1\t1,90002,0\n",
                             "1(pat) 1001 1(mat) 90001\n1(mat) 1002 1(pat) 90002\n",
                             "chr1a 1001 chr1b 90001\nchr1b 1002 chr1a 90002\n",
                             "#columns: readID chr1 pos1 chr2 pos2 strand1 strand2 phase1 phase2\n. 1 1001 1 "
                             "90001 + + 0 1\n. 1 1002 1 90002 + + 1 0\n"}) {
      const SourcePtr cell = open_cell(scratch.write("a.txt", text), {.genome = "hg19"});
      QCOMPARE(cell->contacts()->front().homologue1, Homologue::paternal);
      QCOMPARE(cell->contacts()->front().homologue2, Homologue::maternal);
      QVERIFY2(all_pixels(*cell->map(40'000, {})) == Pixels({{0, 2, 2}}), text);
    }
  }

  void an_assembly_is_asked_for_never_guessed() {
    const Scratch scratch;
    const fs::path file = scratch.write(
        "a.txt", "chr1 1234 chr1 196000001\nchr7 1234 chr7 150000001\nchr13 1 chr13 120000001\n");
    VERIFY_HOLDS(refusal([&] { std::ignore = open_cell(file); }), "its contacts fit mm9.");
    VERIFY_HOLDS(refusal([&] { std::ignore = open_cell(file, {.genome = "mm10"}); }),
                 "2 contacts past the end");
    QCOMPARE(open_cell(file, {.genome = "mm10", .drop_overruns = true})->info().report.dropped_total(), 2.0);
    VERIFY_HOLDS(refusal([&] { std::ignore = open_cell(file, {.genome = "dm3"}); }), "are not in dm3");
    scratch.write("a.txt", "mm10_chr1 1234 mm10_chr1 56789\n");
    QCOMPARE(open_cell(file)->info().genome->name(), "mm10");
    VERIFY_HOLDS(refusal([&] { std::ignore = open_cell(file, {.genome = "mm9"}); }),
                 "is on mm10, not on mm9");
    scratch.write("a.txt", "mm10_chr1 1234 mm10_chr1 56789\nhg19_chr1 77777 hg19_chr1 999999\n");
    QCOMPARE(total(pixels_of(file, 40'000, {.genome = "hg19"})), 1.0);
  }

  void thousands_marks_are_read() {
    const Scratch scratch;
    for (const std::string position : {"1,451,730.5", "1.451.730,5", "1 451 730", "1\u00a0451\u00a0730"}) {
      const fs::path file = scratch.write("a.txt", "chr1;7;chr1;" + position);
      QCOMPARE(open_cell(file, {.genome = "mm10"})->contacts()->front().position2, 1'451'729);
    }
  }

  void a_bad_line_is_named() {
    const Scratch scratch;
    const fs::path broken_top = scratch.write("top.txt", "chr1\tNaN\tchr1\t56789\nchr1\t1234\tchr1\t56789\n");
    VERIFY_HOLDS(refusal([&] { std::ignore = open_cell(broken_top, {.genome = "mm10"}); }), "line 1 ");
    for (const std::string line : {"chr1\t12", "chr1\tx\tchr1\t5\t1", "chr1\t1.234\tchr1\t5\t1",
                                   "chr1\t1\tchr1\t5\t-1", "chr1\t1\tchr1\t5\t1,234"}) {
      const fs::path file = scratch.write("a.txt", rows("{0}\t{1}\t{2}\t{3}\t1\n") + line);
      VERIFY_HOLDS(refusal([&] { std::ignore = open_cell(file, {.genome = "mm10"}); }), "a.txt: line 20001 ");
    }
  }
};

HICLENS_SUITE(TablesTest);

}  // namespace
}  // namespace hiclens::test

#include "tables_test.moc"
