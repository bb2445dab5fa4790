#include <QSpinBox>
#include <format>

#include "import/barcode_plot.hpp"
#include "study/project/project_file.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

/// Contacts on mm10, each with `ending` after its loci.
std::string rows(int count, const std::string& ending) {
  std::string text;
  for (int row = 0; row < count; ++row)
    text += std::format("mm10_chr1\t{}\tmm10_chr1\t{}{}\n", 3'000'017 + (7919 * row),
                        3'500'003 + (10'007 * row), ending);
  return text;
}

std::vector<std::string> opened(const Driver& user) {
  user.click("accept");
  user.settle();
  return user.workspace().experiment.cell_names();
}

class ImportTest : public QObject {
  Q_OBJECT

 private slots:
  void roles_stand_above_the_columns_and_answer_a_question() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write("a.txt", "chr1\tpos1\tchr2\tpos2\tlane\n" + rows(30, "\tL1") + rows(40, "\tL2")));
    VERIFY_HOLDS(user.find<QLabel>("importProblem").text().toStdString(), "may tell cells apart");
    QCOMPARE(user.find<QComboBox>("role2").currentText(), "Position 1");
    user.choose("role5", "Cell");
    QCOMPARE(opened(user), std::vector<std::string>({"L1", "L2"}));
    user.trigger("save");
    user.choose_file(scratch / "study.hiclens");
    user.settle();
    QCOMPARE(read_project(scratch / "study.hiclens").sources.at(0).options.roles.at(4), Role::cell);
  }

  void a_library_opens_with_a_plot_a_cut_and_a_list() {
    const Scratch scratch;
    const Driver user;
    std::string text = "chr1\tpos1\tchr2\tpos2\tbarcode\n";
    for (int barcode = 0; barcode < 300; ++barcode)
      text += rows(barcode < 30 ? 100 + barcode : 2, "\tbc" + std::to_string(barcode));
    user.drop(scratch.write("library.txt", text));
    QCOMPARE(user.find<QPushButton>("accept").text(), "Open 30 cells");
    auto& plot = user.find<ui::BarcodePlot>();
    QTest::mouseClick(&plot, Qt::LeftButton, {}, {plot.width() / 2, qRound(plot.yAxis->coordToPixel(1))});
    QCOMPARE(user.find<QPushButton>("accept").text(), "Open 300 cells");
    user.find<QSpinBox>("leastContacts").setValue(125);
    QCOMPARE(user.find<QPushButton>("accept").text(), "Open 5 cells");
    user.choose("barcodeList", "Choose a file");
    user.choose_file(scratch.write("barcodes.tsv", "bc2-1\nbc200-1\n"));
    user.settle();
    QCOMPARE(opened(user), std::vector<std::string>({"bc2", "bc200"}));
  }

  void the_files_of_a_cell_are_shown_and_a_sheet_beside_them_is_offered() {
    const Scratch scratch;
    const Driver user;
    for (const char* name : {"GSM1_A1/chr1.txt", "GSM1_A1/chr2.txt", "GSM2_A2/chr1.txt", "GSM2_A2/chr2.txt"})
      scratch.write(std::string("cells/") + name, rows(20, ""));
    scratch.write("cells/meta.csv", "cell,type,age\nA1,glia,10\nA2,neuron,9\n");
    user.drop(scratch / "cells");
    VERIFY_HOLDS(user.find<QPlainTextEdit>("importReport").toPlainText().toStdString(),
                 "Cell GSM1_A1 is made of 2 files");
    user.click("changeLayout");
    user.choose("grouping", "Each file");
    QCOMPARE(user.find<QPushButton>("accept").text(), "Open 4 cells");
    user.choose("grouping", "The files that differ");
    user.click("accept");
    std::ignore = user.find("labelDialog");
    QCOMPARE(opened(user).size(), 2U);
    ui::CellTable& table = user.workspace().table;
    QCOMPARE(table.headerData(ui::CellTable::column_count, Qt::Horizontal).toString(), "age");
    table.sort(ui::CellTable::column_count);
    QCOMPARE(table.index(0, ui::CellTable::label).data().toString(), "neuron");
  }

  /// The command's options are entered in the preview.
  void reported_layouts_open_as_on_the_command_line_data() {
    REQUIRE_SHARED_DATA();
    QTest::addColumn<QString>("folder");
    for (const auto& folder : fs::directory_iterator(shared_data("../cases/layouts"))) {
      const std::string name = folder.path().filename();
      if (name != "hicexplorer-h5" && name != "nagano-adj" && name != "scsprite-clusters")
        QTest::newRow(name.c_str()) << folder.path().c_str();
    }
  }

  void reported_layouts_open_as_on_the_command_line() {
    QFETCH(const QString, folder);
    const fs::path place = folder.toStdString();
    const QStringList words = QString::fromStdString(read_file(place / "command"))
                                  .section("hiclens-cli ", -1)
                                  .simplified()
                                  .split(' ');
    const auto option = [&](const char* name) {
      return words.contains(name) ? words[words.indexOf(name) + 1] : QString();
    };
    const fs::path input = place / words[1].toStdString();
    const ImportOptions options{.genome = option("--genome").toStdString(),
                                .bin_size = parse_bp(option("--bin-size").toStdString()).value_or(0),
                                .chromosome = option("--chromosome").toStdString()};
    const Driver user;
    user.drop(input);
    if (!options.genome.empty())
      user.choose("assembly", (options.genome.starts_with("mm") ? "Mouse " : "Human ") + option("--genome"));
    user.settle();
    if (!user.find<QCheckBox>("changeLayout").isChecked()) user.click("changeLayout");
    user.type("binSize", option("--bin-size"));
    user.type("chromosome", option("--chromosome"));
    user.settle();
    const Survey expected = survey_cells(find_cells({input}, options, {}).cells, {});
    QCOMPARE(opened(user).size(), expected.cells.size());
    for (const SurveyedCell& cell : expected.cells)
      QCOMPARE(user.workspace().experiment.subject(cell.entry.name)->summary.contacts, cell.summary.contacts);
  }
};

HICLENS_SUITE(ImportTest);

}  // namespace
}  // namespace hiclens::test

#include "import_test.moc"
