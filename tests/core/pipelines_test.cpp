// What pipelines write, by the kind of mistake that a reader can make.

#include <cmath>
#include <format>

#include "base/random.hpp"
#include "io/cell_files.hpp"
#include "io/cells/barcodes.hpp"
#include "study/project_cells.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

using Names = std::vector<std::string>;

ImportOptions mm10() { return {.genome = "mm10"}; }

/// `count` different contacts on chr1: {0} and {1} are their positions, and {2} counts the rows.
std::string numbered_rows(std::string_view format, int count, int first = 0) {
  std::string text;
  for (int row = first; row < first + count; ++row) {
    const std::array positions{3'000'017 + (7919 * row), 9'000'003 + (10'007 * row)};
    text += std::vformat(format, std::make_format_args(positions[0], positions[1], row)) + "\n";
  }
  return text;
}

std::string question_about(const fs::path& file, const ImportOptions& options = mm10()) {
  return refusal([&] { std::ignore = open_cell(file, options); });
}

class PipelinesTest : public QObject {
  Q_OBJECT

 private slots:
  void a_second_cell_is_found_however_late_it_starts() {
    const Scratch scratch;
    const fs::path file = scratch.write("a.txt", numbered_rows("chr1 {0} chr1 {1} well1", 9000) +
                                                     numbered_rows("chr1 {0} chr1 {1} well2", 5));
    QCOMPARE(names_of(cells_of(file, mm10())), Names({"well1", "well2"}));
    // The same contacts are no duplicates in another cell.
    QCOMPARE(cells_of(file, mm10())[1].load({})->contacts()->size(), 5U);
    QCOMPARE(cells_of(file, {.genome = "mm10", .cell_columns = {"none"}}).size(), 1U);
    const SourcePtr one =
        open_cell(scratch.write("b.txt", numbered_rows("chr1 {0} chr1 {1} well1", 100)), mm10());
    QCOMPARE(one->info().name, "b");
    VERIFY_HOLDS(listed(one->info().report.notes), "Not used: column 5");
  }

  void a_column_that_may_be_cells_is_asked_about() {
    const Scratch scratch;
    const fs::path lanes =
        scratch.write("a.txt", "chr1 pos1 chr2 pos2 lane\n" + numbered_rows("chr1 {0} chr1 {1} L1", 30) +
                                   numbered_rows("chr1 {0} chr1 {1} L2", 30, 30));
    VERIFY_HOLDS(question_about(lanes), "column 5 (lane) has values that repeat (L1, L2)");
    for (const char* column : {"LANE", "5"})
      QCOMPARE(names_of(cells_of(lanes, {.genome = "mm10", .cell_columns = {column}})), Names({"L1", "L2"}));
    VERIFY_HOLDS(question_about(lanes, {.genome = "mm10", .cell_columns = {"well"}}), "no column “well”");
    VERIFY_HOLDS(question_about(lanes, {.genome = "mm10", .cell_columns = {"2"}}), "is part of a locus");

    const fs::path in_names =
        scratch.write("b.txt", numbered_rows("r{2}:ACGTACGTACGTAA chr1 {0} chr1 {1} + -", 30) +
                                   numbered_rows("r{2}:TTGTACGTACGTAA chr1 {0} chr1 {1} + -", 30, 30));
    VERIFY_HOLDS(question_about(in_names), "has barcodes that repeat");
    QCOMPARE(names_of(cells_of(in_names, {.genome = "mm10", .cell_columns = {"1"}})),
             Names({"ACGTACGTACGTAA", "TTGTACGTACGTAA"}));
    QCOMPARE(question_about(scratch.write("c.txt", numbered_rows("chr1 {0} chr1 {1} cis", 30) +
                                                       numbered_rows("chr1 {0} chr2 {1} trans", 30))),
             "");
  }

  void numbers_of_cells_are_not_taken_for_counts() {
    const Scratch scratch;
    std::string numbered;
    std::string counted_rows;
    for (int cell = 1; cell <= 12; ++cell) {
      numbered += numbered_rows("chr1 {0} chr1 {1} " + std::to_string(cell * 5 % 13), 30 - cell);
      counted_rows += numbered_rows("chr1 {0} chr1 {1} " + std::to_string(1 + (cell % 3)), 5, 5 * cell);
    }
    QCOMPARE(cells_of(scratch.write("a.txt", numbered), mm10()).size(), 12U);
    QCOMPARE(total(pixels_of(scratch.write("b.txt", counted_rows), 40'000, mm10())), 120.0);
    VERIFY_HOLDS(question_about(scratch.write("c.txt", numbered_rows("chr1 {0} chr1 {1} 0", 20) +
                                                           numbered_rows("chr1 {0} chr1 {1} 1", 20))),
                 "may tell cells apart");
  }

  void headings_are_heeded_without_chromosomes_and_beside_samples() {
    const Scratch scratch;
    const ImportOptions options{.genome = "mm10", .bin_size = 1000};
    QVERIFY(pixels_of(scratch.write("a_chr1.csv", "count,bin1,bin2\n5,1,2\n"), 1000, options) ==
            Pixels({{1, 2, 5}}));
    QCOMPARE(names_of(cells_of(scratch.write("b_chr1.txt", "bin1 bin2 cell_id\n1 2 7\n1 2 3\n"), options)),
             Names({"3", "7"}));
    const fs::path wells = scratch.write(
        "c.txt", "plate cell chr1 pos1 chr2 pos2\n" + numbered_rows("p A1 chr1 {0} chr1 {1}", 2) +
                     numbered_rows("q A1 chr1 {0} chr1 {1}", 2) + numbered_rows("q A2 chr1 {0} chr1 {1}", 2) +
                     numbered_rows("q NA chr1 {0} chr1 {1}", 2));
    QCOMPARE(names_of(cells_of(wells, mm10())), Names({"A1_p", "A1_q", "A2"}));
  }

  void paths_name_the_chromosomes_of_a_trans_matrix() {
    for (const char* path : {"c1_chr1_chr19.txt", "c1_chr1__chr19.txt.gz", "c1/chr1/chr19.txt",
                             "c1.chr1_vs_chr19.txt", "c1chr1.chr_19.txt"}) {
      QCOMPARE(split_cell_path(path).chromosomes, Names({"chr1", "chr19"}));
      QCOMPARE(split_cell_path(path).cell, "c1");
    }
    QCOMPARE(split_cell_path("c1.cis.txt").whole, split_cell_path("c1.trans.txt.gz").whole);
    QVERIFY(!split_cell_path("chromatin_transcript.txt").is_part);
    const Scratch scratch;
    VERIFY_HOLDS(question_about(scratch.write("c1_chr1_19.txt", "0 1000000 1\n")), "one chromosome or two");
  }

  void only_cells_that_were_compared_are_taken_for_copies() {
    const Scratch scratch;
    for (const char* name : {"p1.A1.txt", "p1.A2.txt", "raw/c.txt", "dedup/c.txt"})
      scratch.write(name, numbered_rows("chr1 {0} chr1 {1}", 50));
    scratch.write("p2.A1.txt", numbered_rows("chr1 {0} chr1 {1}", 50, 100));
    scratch.write("p2.A2.txt", numbered_rows("chr1 {0} chr1 {1}", 50, 200));
    QCOMPARE(names_of(cells_of(scratch.path(), mm10())), Names({"c", "p1.A1", "p2.A1", "p2.A2"}));
  }

  void roles_can_be_given() {
    using enum Role;
    const Scratch scratch;
    const fs::path file = scratch.write("a.txt", "x 3 50001 chr2 y 1001 chr1\n");
    const ImportOptions options{
        .genome = "mm10", .roles = {unused, count, position2, chromosome2, unused, position1, chromosome1}};
    QVERIFY(pixels_of(file, 1'000'000, options) == Pixels({{0, 196, 3}}));
  }

  void the_cut_parts_cells_from_empty_droplets_and_nothing_else() {
    Random random(1);
    const auto spread = [&](int count, double typical, double width) {
      std::vector<double> contacts(count);
      for (double& own : contacts)
        own = std::ceil(typical * std::exp(width * (uniform(random, -1, 1) + uniform(random, -1, 1))));
      return contacts;
    };
    const auto cut_of = [](std::vector<double> cells, const std::vector<double>& droplets) {
      cells.insert(cells.end(), droplets.begin(), droplets.end());
      std::ranges::sort(cells, std::greater());
      return proposed_cut(cells);
    };
    for (const int count : {30, 500, 8000}) {
      const std::vector<double> cells = spread(count, 8000, 0.8);
      const double cut = cut_of(cells, spread(50'000, 12, 1.5));
      QVERIFY2(cut > 200 && cut < 1800, std::to_string(cut).c_str());
      QCOMPARE(cut_of(spread(count, 8000, 1.5), {}), 0.0);
    }
  }

  void barcodes_are_chosen_by_cut_or_list_and_a_project_keeps_them() {
    const Scratch scratch;
    std::string text = "chr1 pos1 chr2 pos2 barcode\n";
    for (int barcode = 0; barcode < 200; ++barcode)
      text += numbered_rows("chr1 {0} chr1 {1} bc" + std::to_string(barcode), barcode < 20 ? 100 : 2);
    const fs::path file = scratch.write("library.txt", text);
    const Catalog proposed = find_cells({file}, mm10(), {});
    QCOMPARE(proposed.cells.size(), 20U);
    VERIFY_HOLDS(proposed.notes.at(0), "The others hold 360 contacts");
    QCOMPARE(cells_of(file, {.genome = "mm10", .barcodes = {.least_contacts = 0}}).size(), 200U);
    const fs::path list = scratch.write("list.csv", "Barcode,type\r\nBC3-1,a\r\nbc150,b\r\nbc999,c\r\n");
    QCOMPARE(names_of(cells_of(file, {.genome = "mm10", .barcodes = {.list = list}})),
             Names({"bc3", "bc150"}));
    const Project project{.sources = {{mm10(), {{"shallow", {file}, "bc150"}}}}};
    QCOMPARE(survey_project(project, {}).cells.at(0).summary.contacts, 2.0);
  }

  void a_project_keeps_the_cells_that_it_was_saved_with() {
    const Scratch scratch;
    const fs::path wells = scratch.write("wells.txt", numbered_rows("chr1 {0} chr1 {1} A1", 30) +
                                                          numbered_rows("chr1 {0} chr1 {1} A2", 30, 30));
    const fs::path named = scratch.write("data.txt", "cell_name cell_id chrom1 pos1 chrom2 pos2\n" +
                                                         numbered_rows("GM 0 chr1 {0} chr1 {1}", 3) +
                                                         numbered_rows("GM 1 chr1 {0} chr1 {1}", 4, 3) +
                                                         numbered_rows("K562 2 chr1 {0} chr1 {1}", 5));
    QCOMPARE(names_of(cells_of(named, mm10())), Names({"GM_0", "GM_1", "K562"}));
    const Project project{
        .sources = {{mm10(),
                     {{"wells", {wells}},
                      {"GM", {named}, "GM"},
                      {"c_chr1", {scratch.write("c_chr1.txt", numbered_rows("chr1 {0} chr1 {1}", 8))}},
                      {"c_chr2", {scratch.write("c_chr2.txt", numbered_rows("chr2 {0} chr2 {1}", 9))}}}}}};
    std::vector<double> contacts;
    for (const SurveyedCell& cell : survey_project(project, {}).cells)
      contacts.push_back(cell.summary.contacts);
    QCOMPARE(contacts, std::vector<double>({60, 7, 8, 9}));
  }

  void empty_parts_contigs_and_notes_are_no_fault_but_a_broken_part_is() {
    const Scratch scratch;
    scratch.write("a_chr1.txt", "3 4 5\n");
    scratch.write("a_chr1_GL456210_random.txt", "0 0 2\n");
    scratch.write("a_chrY.txt", "");
    scratch.write("README.md", "# Our cells\n");
    const ImportOptions options{.genome = "mm10", .bin_size = 1'000'000};
    const Catalog catalog = find_cells({scratch.path()}, options, {});
    QCOMPARE(names_of(catalog.cells), Names{"a"});
    QVERIFY(std::ranges::all_of(catalog.problems, &ImportProblem::is_other_file));
    QCOMPARE(catalog.cells[0].load({})->info().report.dropped_total(), 2.0);
    scratch.write("a_chr2.txt", "\x1f\x8b\x08 cut short");
    QCOMPARE(find_cells({scratch.path()}, options, {}).cells.size(), 0U);
  }

  void the_user_can_say_which_files_are_a_cell() {
    const Scratch scratch;
    scratch.write("a/x_chr1.txt", numbered_rows("chr1 {0} chr1 {1}", 5));
    scratch.write("a/x_chr2.txt", numbered_rows("chr2 {0} chr2 {1}", 5));
    scratch.write("a/trans.txt", numbered_rows("chr1 {0} chr2 {1}", 5));
    const auto names = [&](Grouping grouping) {
      return names_of(cells_of(scratch.path(), {.genome = "mm10", .grouping = grouping}));
    };
    QCOMPARE(names(Grouping::automatic), Names({"trans", "x"}));
    QCOMPARE(names(Grouping::by_file), Names({"trans", "x_chr1", "x_chr2"}));
    QCOMPARE(names(Grouping::by_folder), Names{"a"});
    QCOMPARE(names_of(cells_of(scratch.write("table.tsv", "one\ta/x_chr1.txt\ntwo\ta/x_chr2.txt\n"), mm10())),
             Names({"one", "two"}));
  }

  void a_cell_that_is_there_twice_counts_once() {
    const Scratch scratch;
    for (const int cell : {1, 2}) {
      scratch.write(std::format("hic/c{}.contact.tsv", cell),
                    numbered_rows("1 chr1 {0} 0 0 chr1 {1} 1", 50, 100 * cell));
      scratch.write(std::format("hic/c{}.dedup.tsv", cell),
                    "chrom1 pos1 chrom2 pos2\n" + numbered_rows("chr1 {0} chr1 {1}", 48, 100 * cell));
      scratch.write(std::format("hic/mouse.c{}.tsv", cell),
                    numbered_rows("chr1 {0} chr1 {1}", 50, 1000 * cell));
    }
    const Catalog catalog = find_cells({scratch / "hic"}, mm10(), {});
    QCOMPARE(names_of(catalog.cells), Names({"c1", "c2", "mouse.c1", "mouse.c2"}));
    VERIFY_HOLDS(catalog.notes.at(0), "c1.dedup.tsv, c2.dedup.tsv");

    scratch.write("matrix/s/raw/100/s_100_abs.bed", "chr1 0 100 1\nchr1 100 200 2\n");
    scratch.write("matrix/s/raw/100/s_100.matrix", "1 2 7\n");
    scratch.write("matrix/s/raw/200/s_200_abs.bed", "chr1 0 200 1\n");
    scratch.write("matrix/s/raw/200/s_200.matrix", "1 1 7\n");
    const fs::path iced = scratch.write("matrix/s/iced/100/s_100_iced.matrix", "0 1 6.5\n");
    QCOMPARE(names_of(find_cells({scratch / "matrix"}, {}, {}).cells), Names{"s"});
    QVERIFY(pixels_of(iced, 100) == Pixels({{0, 1, 6.5}}));
  }

  void bins_that_count_from_one_do_so_in_every_cell() {
    const Scratch scratch;
    scratch.write("a_chr1.txt", "4 9 1\n");
    const ImportOptions options{.genome = "mm10", .bin_size = 1'000'000};
    QVERIFY(pixels_of(scratch.path(), 1'000'000, options) == Pixels({{4, 9, 1}}));
    scratch.write("b_chr1.txt", "195 196 1\n");
    QVERIFY(all_pixels(*cells_of(scratch.path(), options)[0].load({})->map(1'000'000, {})) ==
            Pixels({{3, 8, 1}}));
  }

  void bins_are_found_by_list_label_or_place_in_the_genome_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("list");
    QTest::newRow("weights") << "1 2 5\n" << "chr1 0 1000 0.9\nchr1 1000 2000 1\nchr1 2000 3000 1.1\n";
    QTest::newRow("one past the list") << "2 3 5\n" << "chr1 0 1000\nchr1 1000 2000\nchr1 2000 3000\n";
    QTest::newRow("across the genome") << "1 2 5 0.1 mouse_chr1 mouse_chr1\n" << "";
    QTest::newRow("numbered chromosomes")
        << "1 1 1 2 1\n1 1 1 2 1\n1 1 1 2 1\n1 1 1 2 1\n1 1 1 2 1\n1 5 1 5 0\n"
        << "";
    QTest::newRow("one chromosome column") << "chrom binA binB count diag\nchr1 1000 2000 5 1000\n" << "";
    QTest::newRow("accessions") << "NC_000067.6 1000 NC_000067.6 2000 5\n" << "";
    QTest::newRow("pandas") << ",0,1,2\n0,0,0,0\n1,0,0,5\n2,0,5,0\n" << "";
    QTest::newRow("starts as headings") << "1000,2000,3000,4000\n0,5,0,0\n5,0,0,0\n0,0,0,0\n0,0,0,0\n" << "";
    QTest::newRow("R") << "\"V1\" \"V2\" \"V3\"\n\"1\" 0 0 0\n\"2\" 0 0 5\n\"3\" 0 5 0\n" << "";
    QTest::newRow("HOMER") << "HiCMatrix\tRegions\tchr1-1000\tchr1-2000\nchr1-1000\tchr1-1000\t0\t5\nchr1-"
                              "2000\tchr1-2000\t5\t0\n"
                           << "";
    QString topdom;
    for (int row = 0; row < 8; ++row) {
      topdom += QString("chr1 %1 %2").arg(1000 * row).arg(1000 * (row + 1));
      for (int column = 0; column < 8; ++column) topdom += row * column == 2 ? " 5" : " 0";
      topdom += "\n";
    }
    QTest::newRow("TopDom") << topdom << "";
  }

  void bins_are_found_by_list_label_or_place_in_the_genome() {
    QFETCH(const QString, text);
    QFETCH(const QString, list);
    const Scratch scratch;
    ImportOptions options{.genome = "mm10", .bin_size = 1000};
    if (!list.isEmpty()) options = {.bins_file = scratch.write("bins.bed", list.toStdString())};
    Pixels pixels;
    QCOMPARE(refusal([&] {
               pixels = pixels_of(scratch.write("cell_chr1.txt", text.toStdString()), 1000, options);
             }),
             "");
    QVERIFY(pixels == Pixels({{1, 2, 5}}));
  }

  void fragment_ends_need_their_table_and_clusters_are_named() {
    const Scratch scratch;
    const fs::path file = scratch.write("cell/adj", "fend1\tfend2\tcount\n1\t3\t4\n");
    VERIFY_HOLDS(question_about(file), "table of fends");
    scratch.write("GATC.fends", "fend\tchr\tcoord\n1\t1\t3000100\n2\t1\t3000900\n3\t2\t5000100\n");
    QVERIFY(pixels_of(file, 1'000'000, mm10()) == Pixels({{3, 201, 1}}));
    VERIFY_HOLDS(question_about(scratch.write("clusters", "A1.B2.C3\tchr1:5000\tchr1:9000\tchr2:100\n")),
                 "SPRITE");
  }

  void unmappable_reads_go_and_reads_of_unknown_parent_stay() {
    const Scratch scratch;
    const SourcePtr juicer =
        open_cell(scratch.write("a.txt", numbered_rows("r 0 chr1 {0} 1 0 chr1 {1} 2 60 60", 3) +
                                             numbered_rows("r 0 chr1 {0} 1 0 chr1 {1} 2 60 0", 2, 3)),
                  mm10());
    QCOMPARE(juicer->info().report.dropped.at("mapping quality (MAPQ) 0"), 2.0);
    const SourcePtr hybrid = open_cell(scratch.write("a.ncc",
                                                     "chr1.b 100 9 1 99 + chr1.a 90000 9 1 99 - 2.1 1 0\n"
                                                     "chr1.b 100 9 1 99 + chr1.b 90000 9 1 99 - 0.1 1 0\n"),
                                       mm10());
    QCOMPARE(hybrid->contacts()->at(0).homologue1, Homologue::maternal);
    QCOMPARE(hybrid->contacts()->at(0).homologue2, Homologue::unknown);
    const SourcePtr phased =
        open_cell(scratch.write("a.pairs",
                                "#chromsize: a|1|_B6 90000\n#chromsize: a|1|_CAST 90000\n#columns: readID "
                                "chr1 pos1 chr2 pos2 phase1 phase2\n"
                                ".\ta|1|\t17\ta|1|\t5003\t1\t!\n"));
    QCOMPARE(phased->info().genome->size(), 1);
    QCOMPARE(phased->contacts()->at(0).homologue1, Homologue::maternal);
  }
};

HICLENS_SUITE(PipelinesTest);

}  // namespace
}  // namespace hiclens::test

#include "pipelines_test.moc"
