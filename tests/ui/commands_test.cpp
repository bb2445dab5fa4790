#include <QClipboard>
#include <QProcess>

#include <algorithm>

#include "io/json_forms.hpp"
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
      user.choose_file(scratch / name);
      user.settle();
      const std::string written = read_file(scratch / name);
      fs::remove(scratch / name);
      run_copied(user, scratch.path());
      QVERIFY2(read_file(scratch / name) == written, name);
    }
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
  }
};

HICLENS_SUITE(CommandsTest);

}  // namespace

}  // namespace hiclens::test

#include "commands_test.moc"
