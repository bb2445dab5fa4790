#include "io/sheets/label_sheet.hpp"
#include "io/text/table_writer.hpp"
#include "jobs/declare/visitors.hpp"
#include "jobs/maps/enhance.hpp"
#include "study/project/project_file.hpp"
#include "study/project_cells.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

class CatalogTest : public QObject {
  Q_OBJECT

 private slots:
  void one_bad_file_does_not_stop_a_folder() {
    const Scratch scratch;
    for (const char* name : {"cell10.cool", "cell2.cool", "plate2/cell2.cool", ".hidden/x.cool"})
      scratch.write_cell(name, {.contacts = 100});
    scratch.write("cut.cool", read_file(scratch / "cell2.cool").substr(0, 3000));
    scratch.write("labels.csv", "cell,type\ncell2,A\n");
    const Catalog catalog = find_cells({scratch.path()}, {}, {});
    QCOMPARE(names_of(catalog.cells), std::vector<std::string>({scratch.path().filename().string() + "_cell2",
                                                                "cell10", "plate2_cell2"}));
    QCOMPARE(catalog.problems.size(), 2U);
    VERIFY_HOLDS(catalog.problems[0].message, "cut.cool: the file is cut short");
    QVERIFY(!catalog.problems[0].is_other_file && catalog.problems[1].is_other_file);
  }

  void a_file_a_chromosome_is_one_cell_and_a_list_names_many() {
    const Scratch scratch;
    for (const char* name : {"cells/a_chr1.txt", "cells/a_chr2.txt", "cells/b_chr1.txt"})
      scratch.write(name, "3\t4\t5\n");
    const ImportOptions options{.genome = "mm10", .bin_size = 1'000'000};
    const auto cells = cells_of(scratch / "cells", options);
    QCOMPARE(names_of(cells), std::vector<std::string>({"a", "b"}));
    QVERIFY(all_pixels(*cells[0].load({})->map(1'000'000, {})) == Pixels({{3, 4, 5}, {199, 200, 5}}));
    QCOMPARE(
        cells_of(scratch.write("filelist.txt", "cells/a_chr1.txt\r\ncells/b_chr1.txt\r\n"), options).size(),
        2U);
  }

  void linked_folders_are_searched_once_and_namesakes_keep_their_folders() {
    const Scratch scratch;
    for (const char* name : {"cells/a/hic/contacts.cool", "elsewhere/hic/contacts.cool"})
      scratch.write_cell(name, {.contacts = 100});
    fs::create_directory_symlink(scratch / "elsewhere", scratch / "cells/b");
    fs::create_directory_symlink(scratch.path(), scratch / "cells/up");
    QCOMPARE(names_of(cells_of(scratch / "cells")), std::vector<std::string>({"a_contacts", "b_contacts"}));
  }

  void the_files_of_one_cell_share_their_bin_size() {
    const Scratch scratch;
    scratch.write("cells/c_chr1.txt", "100000 200000 1\n200000 500000 1\n");
    scratch.write("cells/c_chr2.txt", "100000 110000 1\n200000 530000 1\n");
    QCOMPARE(open_cell(scratch / "cells", {.genome = "mm10"})->own_resolution(), 10'000);
  }

  void a_remark_or_a_genotype_does_not_displace_the_labels() {
    const Scratch scratch;
    const std::vector<std::string> cells{"A", "B", "C"};
    const LabelSheet sheet = read_label_sheet(
        scratch.write("sheet", "cell,genotype,cell_type\nA,wt,glia\nB,ko,neuron,check again\nC,wt,glia\n"),
        cells);
    const LabelJoin join = join_labels(sheet, likely_columns(sheet, cells), cells);
    QCOMPARE(join.labels.at("A").label, "glia");
    QCOMPARE(join.labels.at("B").label, "neuron");
  }

  void label_sheets_as_spreadsheets_save_them() {
    const Scratch scratch;
    const std::vector<std::string> cells{"A1", "<b>x</b>", "=1+1", "细胞"};
    const std::map<std::string, CellLabel> expected{{"A1", {"T, naive", "p1"}},
                                                    {"<b>x</b>", {"B", "p1"}},
                                                    {"=1+1", {"B", "p2"}},
                                                    {"细胞", {"神经元", "p2"}}};
    for (const char* text :
         {"name\tbatch\tcell_type\nA1.txt\tp1\tT, "
          "naive\n<b>x</b>\tp1\tB\n=1+1\tp2\tB\n细胞\tp2\t神经元\nZ9\tp3\tB\n",
          "\xEF\xBB\xBFMy "
          "cells,,\r\n,,\r\nType,File,Plate\r\n\"T,\r\nnaive\",C:\\data\\a1.PAIRS.gz,p1\r\nB,<b>x</"
          "b>,p1\r\n,,\r\nB,'=1+1,p2\r\n神经元,细胞.cool,p2\r\nB,Z9,p3",
          "\"batch\";\"label\"\n\"A1\";p1; T, naive \n<b>x</b>;p1;B\n=1+1;p2;B\n细胞;p2;神经元\nZ9;p3;B\n"}) {
      const LabelSheet sheet = read_label_sheet(scratch.write("sheet", text), cells);
      const LabelJoin join = join_labels(sheet, likely_columns(sheet, cells), cells);
      QVERIFY2(join.labels == expected, text);
      QCOMPARE(join.rows_without_cell, std::vector<std::string>{"Z9"});
    }
    const LabelSheet twice = read_label_sheet(scratch.write("sheet", "A1,T\nA1,B\n"), cells);
    VERIFY_HOLDS(join_labels(twice, {0, 1}, cells).describe(),
                 "3 cells not in the sheet: <b>x</b>, =1+1, 细胞.\n1 cell labelled in two ways");
    VERIFY_HOLDS(
        refusal([&] { std::ignore = read_label_sheet(scratch.write("sheet", "A1,Na\xEFve\n"), cells); }),
        "CSV UTF-8");
  }

  void a_name_joins_as_whole_words_of_one_cell() {
    const Scratch scratch;
    const std::vector<std::string> cells{"GSM1_P1-A1_contacts", "GSM2_P1-A10_contacts",
                                         "GSM3_P2-A1_contacts"};
    const fs::path file = scratch.write(
        "sheet.csv", ",cell,type,age,donor\n1,p1_a1,glia,3,x\n2,P1-A10,neuron,NA,7\n3,A1,glia,1,y\n");
    const LabelSheet sheet = read_label_sheet(file, cells);
    const LabelJoin join = join_labels(sheet, likely_columns(sheet, cells), cells);
    QCOMPARE(join.labels.at(cells[0]).label, "glia");
    QCOMPARE(join.labels.at(cells[1]).other("donor"), "7");
    QCOMPARE(join.rows_without_cell, std::vector<std::string>{"A1"});
    QVERIFY(other_columns(join.labels) ==
            std::vector<OtherColumn>({{"column 1", true}, {"age", true}, {"donor", false}}));
    QCOMPARE(find_label_sheet({scratch.write("stats.csv", "cis,80\n"), file}, cells), file);
  }

  void the_numbers_of_rows_are_not_taken_for_cells_nor_a_measure_for_the_label() {
    const Scratch scratch;
    const std::vector<std::string> cells{"0", "1", "2"};
    const LabelSheet sheet = read_label_sheet(
        scratch.write(
            "sheet",
            ",cell_id,library_type,template_len,cell_type\n0,2,x,9,glia\n1,0,x,8,neuron\n2,1,x,7,NA\n"),
        cells);
    const LabelJoin join = join_labels(sheet, likely_columns(sheet, cells), cells);
    QCOMPARE(join.labels.at("0").label, "neuron");
    QCOMPARE(join.labels.at("0").batch, "");
    QCOMPARE(join.labels.at("1").label, "");
  }

  void text_cannot_become_a_formula_or_a_column() {
    QCOMPARE(table_field("=1+1"), "'=1+1");
    QCOMPARE(table_field("a\t\"b\""), "\"a\t\"\"b\"\"\"");
    QCOMPARE(table_field("<b>细胞</b>"), "<b>细胞</b>");
  }

  void a_project_comes_back_whole_and_follows_its_data() {
    const Scratch scratch;
    Project project{.labels = {{"细胞", {"=1+1", "p"}}},
                    .groups = {{"a/b", {"细胞"}}},
                    .match_depth = true,
                    .filter = {1, 2, 0.5, {"x"}},
                    .view = {.subject = "细胞",
                             .locus = {"chr2", "chr1", 5, 7, 9},
                             .recipe = {"gaussian", {{"sigma", 3}}},
                             .panels = schicedrn_panels(0.1),
                             .tracks = {TrackKind::crane},
                             .bookmarks = {{"<b>", {"chr1", "chr1", 1, 1, 2}}}}};
    project.sources = {
        {{.genome = scratch.write("old/g.sizes", "chr1 30010000\nchr2 17500000\n"), .ignore_counts = true},
         {{"细胞", {scratch.write_cell("old/data/1.txt")}}, {"x", {scratch.write_cell("old/data/2.txt")}}}}};
    project.batches = {{{"enhance", {{"resolution", 40'000}}, {{"output", {scratch / "old/out.scool"}}}}}};
    write_project(scratch / "old/p.hiclens", project);
    QVERIFY(read_project(scratch / "old/p.hiclens") == project);

    fs::copy(scratch / "old/p.hiclens", scratch / "alone.hiclens");
    QVERIFY(read_project(scratch / "alone.hiclens").sources == project.sources);
    fs::rename(scratch / "old", scratch / "new");
    Project moved = read_project(scratch / "new/p.hiclens");
    QVERIFY(missing_inputs(moved).empty());

    fs::rename(scratch / "new/data", scratch / "elsewhere");
    QCOMPARE(missing_inputs(moved).size(), 2U);
    QCOMPARE(survey_project(moved, {}).problems.size(), 2U);
    relocate(moved, missing_inputs(moved).front(), scratch / "elsewhere/1.txt");
    const Survey survey = survey_project(moved, {});
    QCOMPARE(survey.cells.size(), 2U);
    QCOMPARE(survey.cells.front().entry.name, "细胞");
  }

  void the_first_project_format_still_opens() {
    const Project project = read_project(fs::path(HICLENS_SOURCE_DIR) / "tests/data/version1.hiclens");
    QCOMPARE(survey_project(project, {}).cells.at(0).summary.contacts, 3.0);
    QVERIFY(project.labels.at("tiny") == CellLabel("neuron", "plate 1"));
    QCOMPARE(project.groups.at(0).cells, std::vector<std::string>{"tiny"});
    QCOMPARE(restored<Enhance>(project.batches.at(0).job).recipe.parameters.at("sigma"), 3.0);
    QCOMPARE(project.view.locus.span, 2'000'000);
    QCOMPARE(project.view.panels.at(0).mode, PanelMode::split);
  }

  void a_damaged_or_later_project_is_refused() {
    const Scratch scratch;
    const auto refused = [&](const std::string& text) {
      return refusal([&] { std::ignore = read_project(scratch.write("p.hiclens", text)); });
    };
    VERIFY_HOLDS(refused(R"({"format": "HiCLens project", "version": 3})"), "later version");
    VERIFY_HOLDS(refused(R"({"format": "HiCLens project", "version")"), "damaged");
    VERIFY_HOLDS(refused(std::string(100'000, '[')), "damaged");
  }
};

HICLENS_SUITE(CatalogTest);

}  // namespace
}  // namespace hiclens::test

#include "catalog_test.moc"
