#include <QListWidget>
#include <QPlainTextEdit>
#include <QSpinBox>

#include "jobs/declare/visitors.hpp"
#include "jobs/maps/enhance.hpp"
#include "panes/cells/embedding_plot.hpp"
#include "study/project/project_file.hpp"
#include "support/suite.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

/// A copy of the project that the first release saved, with its cells.
fs::path released_project(const Scratch& scratch) {
  fs::copy(fs::path(HICLENS_SOURCE_DIR) / "tests/data/released", scratch / "study",
           fs::copy_options::recursive);
  return scratch / "study/study.hiclens";
}

/// What the three panes and the 3D view show.
QStringList findings_in(const Driver& user) {
  QStringList found;
  user.show_tab("Maps");
  found << user.find<QPlainTextEdit>("structureReport").toPlainText();
  user.show_tab("Compare");
  found << QString::fromStdString(user.text_of("compareSummary"));
  user.show_tab("Evaluate");
  found << QString::fromStdString(user.text_of("verdict"));
  user.show_tab("Cells");
  user.show_tab("Clusters", "cellTabs");
  found << QString::fromStdString(user.text_of("clusterNotes"));
  for (const QPointF point : user.find<ui::EmbeddingPlot>().scatter().points)
    found << QString::number(point.x(), 'g', 17);
  return found;
}

class SavedResultsTest : public QObject {
  Q_OBJECT

 private slots:
  void a_project_of_the_first_release_opens_whole_and_its_batch_goes_on() {
    const Scratch scratch;
    const Driver user;
    user.drop(released_project(scratch));
    user.settle();
    const Project project = user.workspace().project();
    QCOMPARE(user.workspace().experiment.cell_names(), std::vector<std::string>({"A1", "A2", "B1", "B2"}));
    QCOMPARE(project.labels.at("B2").label + project.labels.at("B2").batch, "gliap2");
    QVERIFY(project.match_depth && user.workspace().experiment.subject("neuron", true)->members.size() == 2);
    QCOMPARE(user.panel(2).title(), "Neurons over glia");
    for (const int panel : {0, 1, 2, 3}) QVERIFY(user.panel(panel).feed().tile() != nullptr);
    QVERIFY(user.canvas().failures().isEmpty());
    QVERIFY(project.view.tracks == std::set({TrackKind::insulation, TrackKind::coverage}));
    QCOMPARE(project.view.annotations, std::vector{scratch / "study/sites.bed"});
    QCOMPARE(project.view.bookmarks.at(0).name + project.view.figure.title, "Two sitesFour cells");
    VERIFY_HOLDS(user.find<QPlainTextEdit>("structureReport").toPlainText().toStdString(), "TM-score");

    auto& batches = user.find<QListWidget>("resultList");
    QCOMPARE(batches.item(0)->text(), "enhanced.scool (unfinished)");
    user.click_row("resultList", 0);
    QTest::keyClick(&batches, Qt::Key_Return);
    user.settle();
    QCOMPARE(batches.item(0)->text(), "enhanced.scool");
    const Prediction made = open_cell(scratch / "study/enhanced.scool::/cells/B2")->info().prediction.value();
    QVERIFY(made.parameters ==
            ParameterValues({{"block-size", 20}, {"scaling", 1}, {"threshold", 0.25}, {"trans", 0}}));
    QCOMPARE(std::tuple(made.method, made.resolution, made.max_distance),
             std::tuple("scrmd", 200'000, 4'000'000));
  }

  void results_are_saved_with_the_project_and_follow_it() {
    const Scratch scratch;
    QStringList before;
    {
      const Driver user;
      user.drop(released_project(scratch));
      user.show_tab("Compare");
      user.choose("compareMethod", "Raw");
      user.choose("compareSites", "Pile up sites");
      user.click("compare");
      user.show_tab("Evaluate");
      user.trigger("evaluate_hicrep");
      user.click("evaluate");
      user.show_tab("Cells");
      user.show_tab("Clusters", "cellTabs");
      user.click("cluster");
      user.settle();
      user.type("clusterCount", "2\r");
      before = findings_in(user);
      user.trigger("save");
      user.settle();
    }
    VERIFY_HOLDS(before[3].toStdString(), "in 2 clusters");
    // Nothing is computed again: a change to what is stored shows.
    const fs::path file = scratch / "study/study.hiclens";
    QCOMPARE(read_project(file).results.size(), 5U);
    write_file(file, QString::fromStdString(read_file(file))
                         .replace(R"("is_blend":false,"notes":[)", R"("is_blend":false,"notes":["Kept.",)")
                         .replace(",]", "]")
                         .toStdString());
    fs::rename(scratch / "study", scratch / "moved");

    const Driver user;
    user.drop(scratch / "moved/study.hiclens");
    user.settle();
    QStringList after = findings_in(user);
    QVERIFY(!user.window().isWindowModified());
    VERIFY_HOLDS(after.takeFirst().toStdString(), "Kept.");
    QCOMPARE(after, before.mid(1));
    user.trigger("clusterSheet");
    user.choose_file(scratch / "clusters.tsv");
    user.settle();
    QCOMPARE(std::ranges::count(read_file(scratch / "clusters.tsv"), '\n'), 5);

    user.workspace().experiment.set_filter({.excluded = {"A2"}});
    user.settle();
    user.trigger("save");
    user.settle();
    user.drop(scratch / "moved/study.hiclens");
    user.settle();
    wait_until([&] { return user.text_of("compareSummary").ends_with("since this was computed."); },
               "the result to be marked as out of date");
  }

  void a_form_shows_the_fields_that_apply_and_refuses_what_is_no_value() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.choose("method", "Gaussian");
    user.click("methodSettings");
    QVERIFY(!user.window().findChild<QWidget*>("model")->isVisible());
    user.type("max-distance", "far");
    VERIFY_HOLDS(user.text_of("fault"), "Reach: “far” is not a size");
    QVERIFY(!user.window().findChild<QWidget*>("accept")->isEnabled());
    user.type("max-distance", "2 Mb");
    user.click("accept");
    QCOMPARE(user.workspace().view.settings().recipe.max_distance, 2'000'000);
  }
};

HICLENS_SUITE(SavedResultsTest);

}  // namespace

}  // namespace hiclens::test

#include "saved_results_test.moc"
