#include "project/autosave.hpp"
#include "study/project/project_file.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

/// Four cells of two types, labelled from a dropped sheet.
void open_experiment(const Driver& user, const Scratch& scratch) {
  for (int size = 0; const std::string name : {"细胞", "=1+1", "a", "<b>x"})
    scratch.write_cell("cells/" + name + ".cool", {.contacts = size += 1000});
  user.drop(scratch / "cells");
  user.settle();
  user.drop(scratch.write("sheet.csv",
                          "File;Note;Kind;Plate\r\n细胞.cool;x;glia;p1\r\n=1+1;x;glia;p2\r\nA;x;neuron;"
                          "p1\r\n<b>x;x;neuron;p2\r\nlost;x;glia;p1\r\n"));
  user.choose("labelColumn", "Kind");
  user.settle();
  VERIFY_HOLDS(user.text_of("labelReport"), "4 cells matched.\n1 row without a cell: lost.");
  user.click("accept");
  user.settle();
}

QStringList column_of(const Driver& user, int column) {
  const ui::CellTable& table = user.workspace().table;
  QStringList texts;
  for (int row = 0; row < table.rowCount(); ++row) texts.append(table.index(row, column).data().toString());
  return texts;
}

class ExperimentTest : public QObject {
  Q_OBJECT

 private slots:
  void the_table_sorts_searches_and_filters_reversibly() {
    const Scratch scratch;
    const Driver user;
    open_experiment(user, scratch);
    user.show_tab("Cells");
    auto& table = user.find<QTableView>("cellTable");
    const QHeaderView* header = table.horizontalHeader();
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                      {header->sectionViewportPosition(ui::CellTable::contacts) + 15, 8});
    QCOMPARE(column_of(user, ui::CellTable::contacts), QStringList({"1,000", "2,000", "3,000", "4,000"}));
    QCOMPARE(column_of(user, ui::CellTable::name), QStringList({"细胞", "=1+1", "a", "<b>x"}));
    VERIFY_HOLDS(table.model()->index(3, 0).data(Qt::ToolTipRole).toString().toStdString(), "&lt;b&gt;x");

    user.type("search", "neuron");
    QCOMPARE(column_of(user, ui::CellTable::name), QStringList({"a", "<b>x"}));
    user.type("search", "");
    user.type("leastContacts", "1500\r");
    user.click_row("cellTable", 1);
    user.click("excludeSelection");
    QCOMPARE(user.text_of("cellCount"), "2 of 4 cells pass");
    QCOMPARE(user.find<QListWidget>("groupList").item(1)->text(), "neuron (1 of 2)");
    user.trigger("exportCells");
    user.choose_file(scratch / "cells.tsv");
    user.settle();
    VERIFY_HOLDS(read_file(scratch / "cells.tsv"), "\n'=1+1\tglia\tp2\t2000\t");
    user.click("resetFilters");
    QCOMPARE(user.text_of("cellCount"), "4 of 4 cells pass");
  }

  void the_keys_step_through_cells_and_keep_the_locus() {
    const Scratch scratch;
    const Driver user;
    open_experiment(user, scratch);
    user.click_row("cellList", 0);
    user.go_to("chr2:3-9Mb");
    QTest::keyClick(&user.canvas(), Qt::Key_Down);
    QTest::keyClick(&user.find("cellList"), Qt::Key_Down);
    user.settle();
    QCOMPARE(QString::fromStdString(user.panel(1).feed().content().first.subject->name()),
             column_of(user, ui::CellTable::name)[2]);
    QCOMPARE(user.find<QLineEdit>("locus").text(), "chr2:3,000,000-9,000,000");
  }

  void a_group_is_shown_and_exported_like_a_cell() {
    const Scratch scratch;
    const Driver user;
    open_experiment(user, scratch);
    const auto export_raw = [&](const std::string& name) {
      user.settle();
      user.trigger("exportMap");
      user.choose("exportValues", "Raw");
      user.choose("exportResolution", "40 kb");
      user.click("accept");
      user.choose_file(scratch / name);
      user.settle();
      return pixels_of(scratch / name);
    };
    user.click_row("groupList", 1);
    QCOMPARE(total(export_raw("neuron.cool")), 7000.0);
    QVERIFY(user.panel(1).feed().tile());
    user.click("matchDepth");
    const double matched = total(export_raw("matched.cool"), {1, max_bins});
    user.click_row("groupList", 0);
    QCOMPARE(matched, total(export_raw("glia.cool"), {1, max_bins}));

    user.show_tab("Cells");
    user.click_row("cellTable", 0);
    user.click_row("cellTable", 2, Qt::ShiftModifier);
    user.click("groupSelection");
    user.type("groupName", "<i>mine</i>");
    user.click("accept");
    QCOMPARE(user.find<QListWidget>("groupList").item(2)->text(), "<i>mine</i> (3)");
  }

  void enhance_all_estimates_and_resumes_after_a_cancel() {
    const Scratch scratch;
    const Driver user;
    for (std::uint64_t seed = 0; seed < 60; ++seed)
      scratch.write_cell("cells/" + std::to_string(seed) + ".cool", {.contacts = 3000, .seed = seed});
    user.drop(scratch / "cells");
    user.trigger("enhanceAll");
    user.choose("batchResolution", "40 kb");
    user.settle();
    VERIFY_HOLDS(user.text_of("estimate"), " MB of disk");
    user.click("accept");
    user.choose_file(scratch / "all.scool");
    wait_until([&] { return fs::exists(scratch / "all.scool.unfinished/0.cool"); }, "a finished cell");
    user.click("cancelJob");
    user.settle();
    auto& results = user.find<QListWidget>("resultList");
    QCOMPARE(results.item(0)->text(), "all.scool (unfinished)");
    user.click_row("resultList", 0);
    QTest::keyClick(&results, Qt::Key_Return);
    user.click_row("cellList", 5);
    user.settle();
    VERIFY_HOLDS(user.text_of("report"), "finished earlier");
    QCOMPARE(results.item(0)->text(), "all.scool");
    QCOMPARE(cells_of(scratch / "all.scool").size(), 60U);
    QCOMPARE(user.panel(1).feed().content().first.subject->name(), "5");
  }

  void a_project_reopens_and_asks_for_moved_files() {
    const Scratch scratch;
    Project saved;
    {
      const Driver user;
      open_experiment(user, scratch);
      user.click_row("groupList", 1);
      user.go_to("chr2:3-9Mb");
      user.window().close();
      user.answer("Save");
      user.choose_file(scratch / "study");
      wait_until([&] { return !user.window().isVisible(); }, "the window to close");
      saved = user.workspace().project();
    }
    const Driver user;
    user.drop(scratch / "study.hiclens");
    user.settle();
    QVERIFY(user.workspace().project() == saved);
    QCOMPARE(user.panel(0).feed().content().first.subject->summary.contacts, 7000.0);

    fs::rename(scratch / "cells", scratch / "moved");
    user.drop(scratch / "study.hiclens");
    VERIFY_HOLDS(user.answer("Open without"), "is not where it was");
    user.answer("OK");
    user.trigger("save");
    user.settle();
    QVERIFY(read_project(scratch / "study.hiclens").sources == saved.sources);
    user.drop(scratch / "study.hiclens");
    user.answer("Locate");
    user.choose_file(scratch / "moved" / saved.sources[0].cells[0].files[0].filename());
    user.settle();
    QCOMPARE(user.workspace().experiment.cells().size(), 4U);
    QVERIFY(user.workspace().project().labels == saved.labels);
  }

  void work_is_recovered_after_a_crash_and_only_then() {
    const Scratch scratch;
    const QDir autosaves(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                         "/autosave");
    Project before;
    {
      const Driver user;
      open_experiment(user, scratch);
      before = user.workspace().project();
      const auto copies = [&] { return autosaves.entryInfoList({"*.hiclens"}); };
      wait_until(
          [&] {
            return !copies().isEmpty() && read_project(copies().front().filesystemFilePath()) == before;
          },
          "an autosave");
      QVERIFY(!ui::Autosave::find_abandoned());
      // What a crash leaves: the copy, and no living process that holds its lock.
      QFile::copy(copies().front().filePath(), autosaves.filePath("crashed.hiclens"));
    }
    {
      const Driver user;
      user.window().offer_recovery();
      user.answer("Recover");
      user.settle();
      QVERIFY(user.workspace().project() == before);
      QVERIFY(user.window().isWindowModified());
    }
    QVERIFY(!ui::Autosave::find_abandoned());
  }
};

HICLENS_SUITE(ExperimentTest);

}  // namespace
}  // namespace hiclens::test

#include "experiment_test.moc"
