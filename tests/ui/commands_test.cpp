#include <QClipboard>
#include <QProcess>

#include <algorithm>
#include <format>

#include "io/json_forms.hpp"
#include "study/project/project_file.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

/// Runs the clipboard's line in a shell, in `folder`.
void run_copied(const Driver& user, const fs::path& folder) {
  user.settle();
  user.click("copyCommand");
  user.settle();
  QProcess shell;
  shell.setWorkingDirectory(folder.c_str());
  shell.start("sh", {"-c", QApplication::clipboard()->text()});
  shell.waitForFinished(-1);
  if (shell.exitCode() != 0) throw std::runtime_error(shell.readAllStandardError().toStdString());
}

/// Saves under that name in the open file dialog, and has the copied command write the file again. Unless
/// `columns` is 0, only the first so many count.
bool command_writes_the_same(const Driver& user, const fs::path& file, int columns = 0) {
  const auto contents = [&] {
    QStringList rows = QString::fromStdString(read_file(file)).split('\n');
    for (QString& row : rows) row = row.section('\t', 0, columns - 1);
    return rows;
  };
  user.choose_file(file);
  user.settle();
  const QStringList written = contents();
  fs::remove(file);
  run_copied(user, file.parent_path());
  const QStringList again = contents();
  if (const auto [first, second] = std::ranges::mismatch(written, again);
      first != written.end() && second != again.end())
    qInfo().noquote() << "The window wrote" << *first << "\nand the command" << *second;
  return written.size() > 1 && again == written;
}

class CommandsTest : public QObject {
  Q_OBJECT

 private slots:
  void a_copied_command_writes_the_same_file() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("it's $(a) cell.cool"));
    user.choose("method", "Gaussian");
    for (const auto& [action, format, label, name] :
         {std::tuple("exportMap", "exportFormat", "Table", "map's $HOME.tsv"),
          {"exportTrack", "trackFormat", "Values", "a;b.bedGraph"}}) {
      user.trigger(action);
      user.choose(format, label);
      user.click("accept");
      QVERIFY2(command_writes_the_same(user, scratch / name), name);
    }
  }

  void so_it_does_for_groups_thinned_maps_settings_and_figures() {
    const Scratch scratch;
    for (int cell = 0; cell < 4; ++cell)
      scratch.write_cell(std::format("cells/{}.cool", cell),
                         {.contacts = 3000 * (cell + 1), .seed = static_cast<std::uint64_t>(cell)});
    const Driver user;
    user.drop(scratch / "cells");
    user.settle();
    user.workspace().experiment.add_groups({{"-a, b", {"0", "1"}}, {"deep", {"2", "3"}}});
    user.click("matchDepth");
    user.click_row("groupList", 1);
    user.choose("resolution", "200 kb");
    user.workspace().view.change([](ProjectView& view) {
      view.recipe = {"genomedisco", {{"steps", 2}}};
      view.panels.back().first.fraction = 0.5;
    });
    const auto export_map = [&](const char* values) {
      user.trigger("exportMap");
      user.choose("exportValues", values);
      user.choose("exportFormat", "Table");
      user.find<QComboBox>("exportExtent").setCurrentIndex(2);
      user.click("accept");
    };
    user.go_to("chr1:2-12Mb");
    export_map("Enhanced");
    QVERIFY(command_writes_the_same(user, scratch / "group.tsv"));
    user.trigger("exportTrack");
    user.click("accept");
    QVERIFY(command_writes_the_same(user, scratch / "thinned.bedGraph"));
    user.trigger("exportFigure");
    user.choose("figureFormat", "PNG");
    user.click("accept");
    user.choose_file(scratch / "figure.png");
    user.settle();
    const QSize size = QImage((scratch / "figure.png").c_str()).size();
    fs::remove(scratch / "figure.png");
    run_copied(user, scratch.path());
    QCOMPARE(QImage((scratch / "figure.png").c_str()).size(), size);

    user.show_tab("Compare");
    user.click("compare");
    user.settle();
    user.trigger("group_means");
    QVERIFY(command_writes_the_same(user, scratch / "means.tsv"));
    user.show_tab("Evaluate");
    user.trigger("evaluate_genomedisco");
    user.click("evaluate");
    user.settle();
    user.trigger("scoreSheet");
    QVERIFY(command_writes_the_same(user, scratch / "scores.tsv", 6));  // a later one holds times

    user.click_row("cellList", 0);
    user.choose("method", "Mean");
    export_map("Structural");
    QVERIFY(command_writes_the_same(user, scratch / "zeros.tsv"));
    user.trigger("structure");
    user.choose("structureMethod", "3DMax, from the enhanced");
    user.click("accept");
    user.settle();
    user.trigger("structure.3dg");
    QVERIFY(command_writes_the_same(user, scratch / "cell.3dg"));

    user.trigger("newProject");
    user.answer("Don");
    user.drop(scratch / "cells/0.cool");
    user.show_tab("Compare");
    VERIFY_HOLDS(user.text_of("compareSummary"), "Make two groups");
  }

  void bulk_maps_and_enhanced_copies_do_not_count_as_cells() {
    const Scratch scratch;
    for (const char* name : {"cells/a.cool", "cells/b.cool"}) scratch.write_cell(name, {.contacts = 3000});
    const Driver user;
    user.drop(scratch / "cells");
    user.trigger("enhanceAll");
    user.click("accept");
    user.choose_file(scratch / "all.scool");
    user.settle();
    user.drop(scratch / "all.scool");
    user.settle();
    user.drop(scratch.write(
        "bulk.txt",
        "#chromsize: chr1 30010000\n#chromsize: chr2 17500000\nchr1 0 40000 chr1 80000 120000 5000000\n"));
    user.click("accept");
    user.settle();
    QCOMPARE(user.workspace().table.rowCount(), 5);
    QCOMPARE(names_of(user.workspace().experiment.cohort()->cells()), std::vector<std::string>({"a", "b"}));
    QCOMPARE(user.workspace().view.settings().panels.back().first.subject, "bulk");
  }

  void the_example_is_clustered_by_command_prepared_for_a_cluster_and_gives_way_to_real_cells() {
    const Scratch scratch;
    const Driver user;
    user.trigger("openExample");
    user.show_tab("Cells");
    user.show_tab("Clusters", "cellTabs");
    user.click("cluster");
    run_copied(user, scratch.path());
    QCOMPARE(std::ranges::count(read_file(scratch / "clusters.tsv"), '\n'), 61);

    fs::create_directory(scratch / "runs");
    user.trigger("clusterRun");
    user.click("accept");
    user.choose_file(scratch / "runs");
    VERIFY_HOLDS(user.answer("OK"), "snakemake");
    const fs::path folder = fs::directory_iterator(scratch / "runs")->path();
    QCOMPARE(Json::parse(read_file(folder / "config.json"))["shards"].get<int>(), 2);
    QCOMPARE(read_project(folder / "cells.hiclens").sources.at(0).cells.size(), 60U);
    QVERIFY(fs::exists(folder / "Snakefile"));

    user.drop(scratch.write_cell("real.cool"));
    user.settle();
    QCOMPARE(user.workspace().experiment.cell_names(), std::vector<std::string>{"real"});
    QVERIFY(user.workspace().experiment.project().groups.empty());
    QCOMPARE(user.workspace().view.locus().span, 10'000'000);
  }
};

HICLENS_SUITE(CommandsTest);

}  // namespace

}  // namespace hiclens::test

#include "commands_test.moc"
