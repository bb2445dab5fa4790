#include <QProcess>

#include "io/json_forms.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

struct Outcome {
  int status;
  std::string output;
  std::string errors;
};

/// With an empty environment: the program must not need one.
void start(QProcess& process, const Scratch& scratch, const std::vector<std::string>& arguments) {
  QStringList words;
  std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);
  process.setProcessEnvironment(QProcessEnvironment());
  process.setWorkingDirectory(scratch.path().c_str());
  process.start(QCoreApplication::applicationDirPath() + "/../bin/hiclens-cli", words);
}

Outcome run(const Scratch& scratch, const std::vector<std::string>& arguments) {
  QProcess process;
  start(process, scratch, arguments);
  process.waitForFinished(-1);
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
          process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

class CliTest : public QObject {
  Q_OBJECT

 private slots:
  void the_commands_work_together() {
    const Scratch scratch;
    scratch.write_cell("cell.txt");
    const std::string genome = scratch.write_sizes();
    const Json info = Json::parse(run(scratch, {"info", "cell.txt", "--genome", genome, "--json"}).output);
    QCOMPARE(info["cells"].get<int>(), 1);
    QCOMPARE(info["contacts"].get<int>() + info["dropped"]["duplicates"].get<int>(), 30'000);
    QVERIFY(info["resolution"].is_null());

    QCOMPARE(run(scratch, {"convert", "cell.txt", "--genome", genome, "--keep-duplicates", "--resolution",
                           "20kb", "-o", "raw.cool"})
                 .status,
             0);
    QCOMPARE(run(scratch,
                 {"downsample", "raw.cool", "--contacts", "9000", "-o", "part.cool", "--rest", "rest.cool"})
                 .status,
             0);
    QCOMPARE(total(pixels_of(scratch / "part.cool", 20'000), {1, max_bins}), 9000.0);
    QCOMPARE(run(scratch,
                 {"convert", "part.cool", "rest.cool", "--pool", "--resolution", "40000", "-o", "sum.cool"})
                 .status,
             0);
    QVERIFY(pixels_of(scratch / "sum.cool") == all_pixels(*synthetic_map()));

    QCOMPARE(run(scratch, {"enhance", "sum.cool", "-o", "whole.cool"}).status, 0);
    QCOMPARE(
        run(scratch, {"enhance", "sum.cool", "-o", "region.cool", "--region", "2:3.3-9Mb", "--threads", "1"})
            .status,
        0);
    const MapPtr whole = open_cell(scratch / "whole.cool")->map(40'000, {}, Values::stored);
    const BinRange region = whole->bins().of(Region{1, 3'300'000, 9'000'000});
    QVERIFY(pixels_of(scratch / "region.cool", 40'000, {}, Values::stored) ==
            whole->fetch(region, region, {}));

    const Outcome insulation =
        run(scratch, {"insulation", "whole.cool", "--window", "400kb", "-o", "ins.tsv", "--json"});
    QCOMPARE_GE(Json::parse(insulation.output)["boundaries"].get<int>(), 30);
    VERIFY_HOLDS(read_file(scratch / "ins.tsv"),
                 "log2_insulation_score_400000\tn_valid_pixels_400000\tboundary_strength_400000");
    QCOMPARE(run(scratch, {"train", "sum.cool", "-o", "model", "--method", "lens", "--steps", "2"}).status,
             0);
    QCOMPARE(run(scratch, {"enhance", "sum.cool", "-o", "own.cool", "--model", "model"}).status, 0);
  }

  void labels_choose_and_pool_cells() {
    const Scratch scratch;
    for (const int cell : {1, 2, 3})
      scratch.write_cell("cells/c" + std::to_string(cell) + ".cool", {.contacts = 100 * cell});
    scratch.write("cells/sheet.csv", "file,type\nc1.cool,=A\nc2.cool,B\nc3.cool,B\n");
    QCOMPARE(run(scratch,
                 {"convert", "cells", "--labels", "cells/sheet.csv", "--pool-by-label", "-o", "types.scool"})
                 .status,
             0);
    QCOMPARE(total(pixels_of(scratch / "types.scool::cells/B")), 500.0);
    QCOMPARE(
        run(scratch, {"info", "cells", "--labels", "cells/sheet.csv", "--cells", "=A,c3", "-o", "qc.tsv"})
            .status,
        0);
    VERIFY_HOLDS(read_file(scratch / "qc.tsv"), "dropped\tmitotic_band_share\nc1\t'=A\t\t100\t");
    QCOMPARE(std::ranges::count(read_file(scratch / "qc.tsv"), '\n'), 3);
  }

  void tables_keep_every_raw_count_and_zeros_are_no_cell() {
    const Scratch scratch;
    for (const std::uint64_t cell : {1, 2, 3})
      scratch.write_cell("cells/c" + std::to_string(cell) + ".cool", {.contacts = 600, .seed = cell});
    const fs::path first = scratch / "cells/c1.cool";
    QCOMPARE(run(scratch, {"enhance", first, "--method", "genomedisco", "--steps", "2", "--resolution",
                           "200kb", "-o", "e.tsv"})
                 .status,
             0);
    QVERIFY(pixels_of(scratch / "e.tsv", 200'000) == pixels_of(first, 200'000));

    QCOMPARE(
        run(scratch, {"enhance", first, "--method", "genomedisco", "--only-in", "chr2", "-o", "part.cool"})
            .status,
        0);
    const MapPtr part = open_cell(scratch / "part.cool")->map(40'000, {}, Values::stored);
    QVERIFY(all_pixels(*part) == part->fetch(part->bins().of(1), part->bins().of(1), {}));

    QCOMPARE(run(scratch, {"enhance", "cells", "--cells", "c1", "--method", "mean", "--trans", "--resolution",
                           "2Mb", "-o", "all.cool", "--zeros", "zeros.cool"})
                 .status,
             0);
    VERIFY_HOLDS(run(scratch, {"info", "zeros.cool"}).errors, "structural zeros, not contacts");
    QCOMPARE(run(scratch, {"structure", "all.cool", "--method", "3dmax", "-o", "all.3dg"}).status, 0);
  }

  void bad_input_gets_one_message_and_no_output() {
    const Scratch scratch;
    const std::string cool = read_file(scratch.write_cell("good.cool"));
    scratch.write("cut.cool", cool.substr(0, cool.size() / 2));
    scratch.write("empty.cool", "");
    scratch.write("cut.txt.gz", std::string_view("\x1f\x8b\x08\0\0\0\0\0\0\x03\x4b\xce\x28\x32", 14));
    scratch.write("cut.hic", std::string_view("HIC\0\x09\0\0\0\x10", 9));
    scratch.write("mm9.txt", "chr7 1234 chr7 150000001\n");
    const std::vector<std::string> before = scratch.contents();
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{"missing.cool"}, "missing.cool: there is no such file. Check"},
        {{"empty.cool"}, "empty.cool: the file is empty. Copy"},
        {{"cut.cool"}, "cut.cool: the file is cut short"},
        {{"cut.txt.gz"}, "cut.txt.gz: the file is cut short"},
        {{"cut.hic"}, "cut.hic: the file is cut short"},
        {{"mm9.txt"}, "--genome"},
        {{"mm9.txt", "--genome", "mm10"}, "mm9.txt: it does not seem to be on mm10"},
        {{"good.cool", "--genome", "hg19"}, "good.cool: the file is on another assembly"},
        {{"good.cool", "--method", "wizardry"}, "gaussian"},
        {{"good.cool", "--sigma", "2"}, "no setting “sigma”"},
        {{"good.cool", "--region", "chr9"}, "no chromosome “chr9”"},
    };
    for (auto [arguments, expected] : cases) {
      arguments.insert(arguments.begin(), {"enhance", "-o", "out.cool"});
      const Outcome outcome = run(scratch, arguments);
      VERIFY_HOLDS(outcome.errors, expected);
      QCOMPARE(std::ranges::count(outcome.errors, '\n'), 1);
      QCOMPARE(outcome.status, 2);
      QCOMPARE(scratch.contents(), before);
    }
  }

  void a_batch_that_is_killed_loses_no_finished_cell() {
    const Scratch scratch;
    for (std::uint64_t seed = 0; seed < 40; ++seed)
      scratch.write_cell("cells/" + std::to_string(seed) + ".cool", {.contacts = 2000, .seed = seed});
    const std::vector<std::string> arguments{"enhance", "cells", "-o", "out.scool", "--threads", "1"};
    QProcess killed;
    start(killed, scratch, arguments);
    while (!fs::exists(scratch / "out.scool.unfinished/2.cool")) QVERIFY(!killed.waitForFinished(1));
    killed.kill();
    killed.waitForFinished();
    QVERIFY(!fs::exists(scratch / "out.scool"));
    const std::size_t finished = cells_of(scratch / "out.scool.unfinished").size();
    QCOMPARE_GE(finished, 3U);
    VERIFY_HOLDS(run(scratch, arguments).errors,
                 "Wrote 40 maps to out.scool (" + std::to_string(finished) + " finished earlier)");
    QVERIFY(pixels_of(scratch / "out.scool::cells/1") == pixels_of(scratch / "cells/1.cool"));
  }
};

HICLENS_SUITE(CliTest);

}  // namespace
}  // namespace hiclens::test

#include "cli_test.moc"
