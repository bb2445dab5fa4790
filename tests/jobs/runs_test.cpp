#include <format>

#include "cli/parsing.hpp"
#include "jobs/cluster/cluster.hpp"
#include "jobs/compare_groups/compare_groups.hpp"
#include "jobs/declare/visitors.hpp"
#include "jobs/evaluate/evaluate.hpp"
#include "jobs/structure/build_structure.hpp"
#include "support/suite.hpp"

namespace hiclens::test {
namespace {

/// Runs commands in this process, in a folder of six cells of two labels.
class Workbench {
 public:
  Workbench() {
    std::string sheet = "cell,type\n";
    for (std::uint64_t cell = 0; cell < 6; ++cell) {
      scratch.write_cell(std::format("cells/c{}.cool", cell),
                         {.contacts = 3000 + (500 * static_cast<int>(cell)), .seed = cell});
      sheet += std::format("c{},{}\n", cell, cell < 3 ? "A" : "B");
    }
    scratch.write("sheet.csv", sheet);
    fs::current_path(scratch.path());
  }
  ~Workbench() {
    std::error_code ignored;
    fs::current_path(before_, ignored);
  }

  [[nodiscard]] static AnyJob job(const QString& line) {
    std::vector<std::string> words;
    for (const QString& word : line.split(' ')) words.push_back(word.toStdString());
    return cli::parse_call(words).job.value();
  }

  Report run(const QString& line, int threads = 2) {
    Scheduler scheduler(threads);
    said.clear();
    return run_job(
        job(line),
        {.stage = [&](const std::string& /*title*/) { return Job(scheduler); },
         .say = [&](const std::string& text) { said += text + "\n"; },
         .report = [&](const ImportProblem& problem) { said += "Failed: " + problem.message + "\n"; }});
  }

  /// What the command writes to out.tsv, without its comments, in sorted lines.
  QStringList table(const QString& line, int threads = 2) {
    run(line + " -o out.tsv", threads);
    QStringList rows = QString::fromStdString(read_file("out.tsv")).split('\n');
    rows.removeIf([](const QString& row) { return row.startsWith('#'); });
    rows.sort();
    return rows;
  }

  Scratch scratch;
  std::string said;

 private:
  fs::path before_ = fs::current_path();
};

/// Whether a result that was stored and read again is stored alike, and a cut one is refused.
template <typename Analysis>
bool survives_storing(const QString& line) {
  Run run(Workbench::job(line), {});
  const std::string text = Analysis::stored(run.job().as<Analysis>().compute(run));
  SortedJson damaged = SortedJson::parse(text);
  for (SortedJson& part : damaged) {
    if (part.is_array() && !part.empty()) part = SortedJson::array();
  }
  return Analysis::stored(Analysis::restored(text)) == text &&
         !refusal([&] { std::ignore = Analysis::restored(damaged.dump()); }).empty();
}

class RunsTest : public QObject {
  Q_OBJECT

 private slots:
  void an_output_is_held_by_one_run_at_a_time() {
    Workbench bench;
    for (const QString output : {"out.scool", "folder"}) {
      const Run first(Workbench::job("convert cells -o " + output), {});
      VERIFY_HOLDS(refusal([&] { bench.run("enhance cells --method gaussian -o ./" + output); }),
                   "another run is writing it");
    }
    const std::vector<std::string> before = bench.scratch.contents();
    QVERIFY(std::ranges::none_of(
        before, [](const std::string& name) { return name.starts_with('.') || name == "folder"; }));
    const Run shard(Workbench::job("convert cells --shard 1/2 -o shared"), {});
    QCOMPARE(bench.run("convert cells --shard 2/2 -o shared").json["cells"].get<int>(), 3);
    VERIFY_HOLDS(refusal([&] { bench.run("convert cells -o shared"); }), "another run");
  }

  void two_outputs_cannot_share_a_name() {
    Workbench bench;
    for (const char* line :
         {"downsample cells --fraction 0.1 -o half --rest half/",
          "compare-groups cells --labels sheet.csv --groups A B --region chr1 -o t.tsv --boundaries ./t.tsv"})
      VERIFY_HOLDS(refusal([&] { bench.run(line); }), "it is named for both outputs");
  }

  void outputs_are_not_read_back_as_cells() {
    Workbench bench;
    const QStringList pool = bench.table("convert cells --pool");
    for (const char* line : {"enhance cells --method gaussian -o cells/enhanced",
                             "enhance cells --method gaussian -o cells/enhanced",
                             "downsample cells --fraction 0.5 -o cells/half --rest cells/rest.scool",
                             "convert cells -o cells/copy"})
      QCOMPARE(bench.run(line).json["cells"].get<int>(), 6);
    bench.run("convert cells --pool -o cells/pool.cool");
    bench.run("convert cells --cells c1 -o cells/one.tsv");
    QCOMPARE(bench.table("convert cells --pool"), pool);
    VERIFY_HOLDS(bench.said, "HiCLens made them from these cells");
    // On their own they are cells.
    QCOMPARE(bench.run("info cells/half").json["cells"].get<int>(), 6);
  }

  void bulk_maps_and_enhanced_copies_are_no_cells_here_either() {
    Workbench bench;
    const QStringList pool = bench.table("convert cells --pool");
    bench.run("enhance cells --method gaussian -o all.scool");
    bench.scratch.write(
        "bulk.txt",
        "#chromsize: chr1 30010000\n#chromsize: chr2 17500000\nchr1 0 40000 chr1 80000 120000 5000000\n");
    QCOMPARE(bench.table("convert cells all.scool bulk.txt --pool"), pool);
    VERIFY_HOLDS(bench.said, "Left out, as bulk maps or enhanced copies");
    QCOMPARE(bench.run("convert cells bulk.txt -o both.scool").json["cells"].get<int>(), 7);
  }

  void only_our_own_files_are_deleted() {
    Workbench bench;
    bench.scratch.write("out.scool.unfinished/notes.txt", "mine");
    bench.scratch.write_cell("out.scool.unfinished/mine.cool");
    // What a killed run leaves.
    const fs::path draft = OutputFile("out.scool").draft();
    bench.scratch.write(draft, "half a file");
    bench.run("convert cells -o out.scool");
    QCOMPARE(read_file("out.scool.unfinished/notes.txt"), "mine");
    QVERIFY(fs::exists("out.scool.unfinished/mine.cool") && !fs::exists("out.scool.unfinished/c0.cool") &&
            !fs::exists(draft));
    bench.scratch.write("out.scool.unfinished/c0.cool", "mine too");
    VERIFY_HOLDS(refusal([&] { bench.run("convert cells -o out.scool"); }), "HiCLens did not write it");
  }

  void results_follow_the_seed_and_neither_the_order_of_cells_nor_the_threads() {
    Workbench bench;
    const QString reversed =
        "cells/c5.cool cells/c4.cool cells/c3.cool cells/c2.cool cells/c1.cool cells/c0.cool";
    for (const QString line :
         {"enhance %1 --method pooled --cells c3", "enhance %1 --method mixture --cells c3",
          "cluster %1 -k 2", "compare-groups %1 --labels sheet.csv --groups A B --region chr1",
          "convert %1 --cells c1 --thin 0.5",
          "track %1 --labels sheet.csv --group A --thin 0.5 --kind coverage"}) {
      const QString coarse = line + " --resolution 200kb";
      const QStringList first = bench.table(coarse.arg("cells"), 1);
      QVERIFY2(bench.table(coarse.arg(reversed), 3) == first, qPrintable(line));
      QVERIFY2(bench.table(coarse.arg("cells") + " --seed 7") != first, qPrintable(line));
    }
  }

  void one_bad_cell_fails_no_shard() {
    Workbench bench;
    const std::string sizes = "#chromsize: chr1 30010000\n#chromsize: chr2 17500000\n";
    bench.scratch.write("cells/empty_well.txt", sizes + "chr1\t1234\tchr2\t5678901\n");
    bench.scratch.write("cells/fractions.txt", sizes + "chr1 0 40000 chr1 80000 120000 0.5\n");
    VERIFY_HOLDS(bench.run("enhance cells --shard 2/2 -o shard.scool").outcome,
                 "raw counts only: empty_well");
    VERIFY_HOLDS(bench.said, "fractions");
    QVERIFY(bench.said.find("Failed") == std::string::npos);
    QCOMPARE(total(pixels_of("shard.scool::/cells/empty_well")), 1.0);
  }

  void a_name_may_be_longer_than_a_files() {
    Workbench bench;
    const std::string name = std::string(249, 'a') + "细胞" + std::string(50, 'b');
    bench.scratch.write("list.txt", name + "\tcells/c0.cool\nshort\tcells/c1.cool\n");
    for (const QString output : {"out.scool", "folder"}) {
      bench.run("convert list.txt -o " + output);
      QCOMPARE(names_of(cells_of(output.toStdString())), std::vector<std::string>({name, "short"}));
    }
  }

  void info_tells_of_mixed_cells() {
    Workbench bench;
    bench.scratch.write("c.txt", "chr1\t1234\tchr1\t5678901\n");
    bench.run("convert c.txt --genome hg38 --resolution 300kb -o cells/other.cool");
    const Report report = bench.run("info cells");
    VERIFY_HOLDS(report.text, "Assembly    2 different ones: hg38");
    VERIFY_HOLDS(report.text, "300 kb (1 cell); 40 kb (6 cells)");
    QCOMPARE(report.json["resolution"].get<int>(), 600'000);
  }

  void options_for_other_inputs_are_refused_once_those_are_known() {
    Workbench bench;
    VERIFY_HOLDS(refusal([&] { bench.run("convert cells --ignore-counts -o out.scool"); }),
                 "only to contacts in text files");
    VERIFY_HOLDS(refusal([&] { bench.run("insulation cells/c0.cool --window 400kb --model none -o i.tsv"); }),
                 "only to an enhanced file");
  }

  void provenance_has_the_bulk_map_and_both_regions() {
    Workbench bench;
    bench.run("convert cells --pool -o bulk.cool");
    bench.run(
        "enhance cells --cells c1 --method scrabble --bulk bulk.cool --resolution 1Mb --only-in chr2 "
        "--region chr2:1-9Mb -o e.cool");
    bench.run("convert e.cool -o copy.cool");
    const Json made = Json::parse(open_cell("e.cool")->info().metadata);
    QCOMPARE(made["region"].get<std::string>(), "chr2:1-9Mb");
    QCOMPARE(made["options"]["only-in"].get<std::string>(), "chr2");
    const Prediction copied = open_cell("copy.cool")->info().prediction.value();
    QCOMPARE(copied.only_in + " " + copied.bulk, "chr2 bulk.cool");
  }

  void a_file_that_is_replaced_is_not_mixed_with_the_old_one() {
    Workbench bench;
    bench.run("convert cells -o all.scool");
    const std::vector<CellEntry> opened = cells_of("all.scool");
    bench.run("downsample cells --fraction 0.3 -o all.scool");
    VERIFY_HOLDS(refusal([&] { opened.back().load({}); }), "it has changed since it was opened");
  }

  void results_are_stored_whole() {
    const Workbench bench;
    bench.scratch.write("sites.bed", "chr1\t9600000\t9600001\n");
    QVERIFY(survives_storing<Cluster>("cluster cells --method gaussian --resolution 200kb"));
    QVERIFY(survives_storing<CompareGroups>(
        "compare-groups cells --labels sheet.csv --groups A B --region chr1 --sites sites.bed"));
    QVERIFY(survives_storing<Evaluate>("evaluate cells --method hicrep --resolution 200kb --sample 2"));
    QVERIFY(survives_storing<BuildStructure>(
        "structure cells/c5.cool --region chr2 --resolution 1Mb --ploidy 1"));
  }
};

HICLENS_SUITE(RunsTest);

}  // namespace

}  // namespace hiclens::test

#include "runs_test.moc"
