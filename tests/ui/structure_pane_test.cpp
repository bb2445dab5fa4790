#include <QPlainTextEdit>
#include <QProcess>

#include "io/structures/structure_files.hpp"
#include "scene/opengl_check.hpp"
#include "scene/scene_view.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

/// Of the example's first cell, on chr1.
ui::SceneView& build(const Driver& user) {
  user.trigger("openExample");
  user.trigger("structure");
  user.click("accept");
  return user.find<ui::SceneView>();
}

QImage picture(const Driver& user, ui::SceneView& view) {
  user.settle();
  user.settle();
  wait_until([&] { return view.is_settled(); }, "the drawing");
  user.settle();
  return view.picture().convertToFormat(QImage::Format_RGB32);
}

int count_like(const QImage& image, QRgb colour) {
  const QImage plain = image.convertToFormat(QImage::Format_RGB32);
  return static_cast<int>(std::ranges::count(
      std::span(reinterpret_cast<const QRgb*>(plain.constBits()), plain.sizeInBytes() / 4), colour));
}

int count_unlike(const QImage& image, QRgb colour) {
  return (image.width() * image.height()) - count_like(image, colour);
}

std::string report(const Driver& user) {
  return user.window().findChild<QPlainTextEdit*>("structureReport")->toPlainText().toStdString();
}

class StructurePaneTest : public QObject {
  Q_OBJECT

 private slots:
  void the_picture_follows_the_maps_and_a_click_moves_them() {
    const Driver user;
    ui::SceneView& view = build(user);
    const QImage first = picture(user, view);
    QCOMPARE_GT(count_unlike(first, first.pixel(0, 0)), first.width() * first.height() / 20);
    QCOMPARE_GT(count_like(first, ui::rim_colour), 100);
    VERIFY_HOLDS(report(user), "replicates");

    user.go_to("chr2:2-4Mb");
    QCOMPARE(count_like(picture(user, view), ui::rim_colour), 0);
    user.go_to("chr1:20-24Mb");
    QVERIFY(picture(user, view) != first);
    QTest::mouseMove(user.window().windowHandle(),
                     user.canvas().mapTo(&user.window(), user.point(0, 23.05e6, 21.05e6)));
    const QImage marked = picture(user, view);
    for (const Bp position : {23'050'000, 21'050'000}) {
      QCOMPARE(
          marked.pixel((view.point_of({"chr1", position}).value() * marked.devicePixelRatio()).toPoint()),
          ui::marker_colour);
    }

    QWidget& stage = user.find("stage");
    const QPoint clicked = view.point_of({"chr1", 9'000'000}).value().toPoint();
    QTest::mouseClick(&stage, Qt::LeftButton, {}, clicked);
    const Region now = user.workspace().view.columns();
    QCOMPARE(now.end - now.start, 4'000'000);
    QCOMPARE_LT(QLineF(view.point_of({"chr1", (now.start + now.end) / 2}).value(), clicked).length(), 12);

    QTest::mousePress(&stage, Qt::LeftButton, {}, {50, 50});
    QTest::mouseMove(&stage, {150, 70});
    QTest::mouseRelease(&stage, Qt::LeftButton, {}, {150, 70});
    const QImage turned = picture(user, view);
    QVERIFY(user.workspace().view.settings().structures.camera != Camera());
    QTest::keyClick(&user.find("structureCut"), Qt::Key_End);
    QCOMPARE_LT(count_unlike(picture(user, view), first.pixel(0, 0)),
                count_unlike(turned, first.pixel(0, 0)) / 2);
  }

  void it_is_coloured_exported_compared_and_drawn_in_a_saved_projects_figure() {
    const Scratch scratch;
    const Driver user;
    ui::SceneView& view = build(user);
    std::string gc;
    for (const Chromosome& chromosome : user.workspace().view.genome().chromosomes()) {
      for (Bp start = 0; start < chromosome.length; start += 1'000'000)
        gc += std::format("{} {} {} 0.{}\n", chromosome.name, start, start + 1'000'000, start % 7);
    }
    user.workspace().view.change(
        [&](ProjectView& settings) { settings.gc_file = scratch.write("gc.bedGraph", gc); });
    QImage before = picture(user, view);
    for (const char* colour : {"Chromosome", "Insulation", "Compartment", "Uncertainty"}) {
      user.choose("structureColour", colour);
      const QImage after = picture(user, view);
      QVERIFY2(std::exchange(before, after) != after, colour);
      QVERIFY(report(user).starts_with("320 beads"));
    }
    for (const auto& [action, name] :
         {std::pair("structure.3dg", "a.3dg"), {"structure.cif", "a.cif"}, {"structurePicture", "a.png"}}) {
      user.trigger(action);
      user.choose_file(scratch / name);
      user.settle();
    }
    QCOMPARE(read_3dg(scratch / "a.3dg", {}).size(), 320U);
    QCOMPARE(QImage((scratch / "a.png").c_str()).width(), 3000);
    user.drop(scratch / "a.3dg");
    user.trigger("structureDistances");
    const QImage both = picture(user, view);
    VERIFY_HOLDS(report(user), "TM-score 1.000");
    QCOMPARE_GT(
        count_unlike(both.copy(both.width() / 2, 0, both.width() / 2, both.height()), both.pixel(0, 0)),
        1000);
    QCOMPARE_GT(user.panel(2).value_at(9e6, 15e6).value(), 1);

    user.workspace().view.change([](ProjectView& settings) { settings.structures.in_figure = true; });
    user.trigger("save");
    user.choose_file(scratch / "study.hiclens");
    user.settle();
    QProcess drawing;
    drawing.start(QCoreApplication::applicationDirPath() + "/../bin/hiclens",
                  {(scratch / "study.hiclens").c_str(), "--export-figure", (scratch / "figure.png").c_str()});
    drawing.waitForFinished(-1);
    VERIFY_HOLDS(drawing.readAllStandardOutput().toStdString(), "3D structure: ");
    QCOMPARE_GT(count_like(QImage((scratch / "figure.png").c_str()), ui::rim_colour), 100);
  }

  void a_cell_with_ten_contacts_gets_a_message() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool", {.contacts = 10}));
    user.trigger("structure");
    user.choose("ploidy", "Diploid");
    VERIFY_HOLDS(user.text_of("structureNote"), "blend of the two copies");
    user.click("accept");
    wait_until([&] { return user.text_of("structureMessage").find("too few contacts") != std::string::npos; },
               "the message");
  }

  void without_opengl_it_is_drawn_and_turned_all_the_same() {
    if (ui::has_usable_opengl()) {
      QProcess plain;
      QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
      environment.insert("QT_XCB_GL_INTEGRATION", "none");
      plain.setProcessEnvironment(environment);
      plain.start(QCoreApplication::applicationFilePath(),
                  {"StructurePaneTest", QTest::currentTestFunction()});
      plain.waitForFinished(-1);
      QVERIFY2(plain.exitStatus() == QProcess::NormalExit && plain.exitCode() == 0, plain.readAll());
      return;
    }
    const Driver user;
    ui::SceneView& view = build(user);
    const auto settled_picture = [&] {
      user.settle();
      wait_until([&] { return view.is_settled(); }, "the drawing");
      user.settle();
      return view.picture();
    };
    const QImage before = settled_picture();
    QVERIFY(!before.allGray());
    QTest::mousePress(&user.find("stage"), Qt::LeftButton, {}, {50, 50});
    QTest::mouseMove(&user.find("stage"), {150, 50});
    QTest::mouseRelease(&user.find("stage"), Qt::LeftButton, {}, {150, 50});
    QVERIFY(settled_picture() != before);
  }
};

HICLENS_SUITE(StructurePaneTest);

}  // namespace
}  // namespace hiclens::test

#include "structure_pane_test.moc"
