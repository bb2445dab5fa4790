#include <format>

#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

class WindowTest : public QObject {
  Q_OBJECT

 private slots:
  void from_a_dropped_table_to_an_exported_map_and_picture() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.txt"));
    VERIFY_HOLDS(user.find<QLabel>("importProblem").text().toStdString(),
                 "does not say which genome assembly");
    QVERIFY(!user.find("importDialog").findChild<QPushButton*>("accept")->isEnabled());
    user.choose("assembly", "A chrom.sizes file");
    user.choose_file(scratch.write_sizes());
    user.click("keepDuplicates");
    user.settle();
    VERIFY_HOLDS(user.find<QPlainTextEdit>("importReport").toPlainText().toStdString(),
                 "30,000 contacts kept");
    user.click("accept");
    user.go_to("chr1:2-12Mb");
    user.settle();

    QCOMPARE(user.panel(1).title(), "Enhanced with Lens at 40 kb");
    QCOMPARE_GE(user.panel(1).tracks()[0]->feed().track()->boundaries->size(), 18U);
    QVERIFY(user.panel(0).feed().tile()->scale == user.panel(1).feed().tile()->scale);

    user.trigger("exportMap");
    user.click("accept");
    user.choose_file(scratch / "enhanced.cool");
    user.trigger("exportFigure");
    user.choose("figureFormat", "PNG");
    user.click("accept");
    user.choose_file(scratch / "picture");
    user.settle();
    QVERIFY(pixels_of(scratch / "enhanced.cool") == all_pixels(*synthetic_map()));
    const Pixel saved = open_cell(scratch / "enhanced.cool")
                            ->map(40'000, {}, Values::stored)
                            ->fetch({100, 101}, {105, 106}, {})
                            .at(0);
    user.click("corrected");
    user.settle();
    QCOMPARE_LT(std::abs((user.panel(1).value_at(4.22e6, 4.02e6).value_or(0) / saved.value) - 1), 0.01);

    const QImage picture((scratch / "picture.png").c_str());
    QCOMPARE_GT(picture.width(), 2000);
    std::set<QRgb> colours;
    for (int x = picture.width() / 2; x < picture.width(); ++x)
      colours.insert(picture.pixel(x, picture.height() / 3));
    QCOMPARE_GT(colours.size(), 40U);

    user.drop(scratch / "enhanced.cool");
    user.settle();
    QCOMPARE(user.panel(1).title(), "Stored Lens result at 40 kb");
  }

  void the_panels_stay_linked_and_the_readout_matches_the_file() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.go_to("2:4,000,000-6,000,000");
    user.settle();
    const auto map = synthetic_map();
    const Pixel pixel = map->fetch(map->bins().of(Region{1, 4'400'000, 5'000'000}),
                                   map->bins().of(Region{1, 5'000'000, 6'000'000}), {})
                            .at(0);
    const Bp x = map->bins().region_of(pixel.column).start;
    const Bp y = map->bins().region_of(pixel.row).start;
    const QPoint on_pixel = user.point(0, static_cast<double>(x) + 20e3, static_cast<double>(y) + 20e3);
    QTest::mouseMove(user.window().windowHandle(), user.canvas().mapTo(&user.window(), on_pixel));
    VERIFY_HOLDS(user.text_of("readout"), std::format("chr2: {} × {}    raw {}    enhanced ", format_bp(x),
                                                      format_bp(y), pixel.value));
    QCOMPARE_NE(user.canvas().grab().toImage().pixelColor(on_pixel + QPoint(2, 2)), QColor(Qt::white));

    const QPoint from = user.point(1, 5e6, 5e6);
    user.drag(from, user.point(1, 4.5e6, 5e6));
    QCOMPARE_LT(std::abs(user.workspace().view.locus().left - 4'500'000), 10'000);
    QCOMPARE(user.workspace().view.locus().top, 4'000'000);
    QTest::wheelEvent(user.window().windowHandle(), user.canvas().mapTo(&user.window(), from), {0, 120});
    QCOMPARE(user.workspace().view.locus().span, 1'600'000);
    for (const QCPAxisRect* rect :
         {&user.panel(1).map(), user.panel(0).rows()[0].frame, user.panel(1).rows()[0].frame}) {
      QCOMPARE(rect->axis(QCPAxis::atBottom)->range(), user.panel(0).map().axis(QCPAxis::atBottom)->range());
      QCOMPARE(rect->width(), user.panel(0).map().height());
    }
    user.go_to("chr7");
    user.settle();
    VERIFY_HOLDS(user.text_of("report"), "no chromosome “chr7”");
  }

  void a_late_result_for_an_old_view_never_shows() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.go_to("chr1");
    user.choose("resolution", "40 kb");
    user.choose("method", "Gaussian");
    user.go_to("chr2");
    QVERIFY(!user.panel(1).feed().tile());
    user.settle();
    QCOMPARE(user.panel(1).feed().tile()->picture.raster.rows.end, 438);
    QCOMPARE(user.panel(1).tracks()[0]->feed().track()->values.size(), 438U);

    const auto narrow = user.panel(1).value_at(2.02e6, 2.22e6);
    user.click("methodSettings");
    user.type("sigma", "6");
    user.click("accept");
    user.settle();
    QCOMPARE(user.panel(1).feed().content().first.enhanced()->recipe.parameters.at("sigma"), 6.0);
    QVERIFY(user.panel(1).value_at(2.02e6, 2.22e6) != narrow);
  }

  void cancelling_or_closing_in_mid_job_leaves_nothing() {
    const Scratch scratch;
    Driver user;
    user.drop(scratch.write_cell(
        "cell.cool",
        {.chromosomes = {{"chr1", 2'000'000'000}, {"chr2", 2'000'000'000}}, .contacts = 200'000}));
    constexpr std::size_t cell_draft_and_lock = 3;
    const auto start_export = [&] {
      user.trigger("exportMap");
      user.choose("exportResolution", "40 kb");
      user.click("accept");
      user.choose_file(scratch / "out.cool");
      wait_until(
          [&] {
            return std::ranges::any_of(user.workspace().jobs.entries(),
                                       [](const auto& job) { return job.second.fraction > 0.16; });
          },
          "progress");
      return scratch.contents().size();
    };
    QCOMPARE(start_export(), cell_draft_and_lock);
    user.click("cancelJob");
    wait_until([&] { return user.workspace().jobs.entries().empty(); }, "the cancel");
    QCOMPARE(user.text_of("report"), "Save out.cool: cancelled.");
    QCOMPARE(scratch.contents(), std::vector<std::string>{"cell.cool"});

    QCOMPARE(start_export(), cell_draft_and_lock);
    user.window().close();
    user.answer("Stop and quit");
    wait_until([&] { return !user.window().isVisible(); }, "the window to close");
    user.destroy_window();
    QCOMPARE(scratch.contents(), std::vector<std::string>{"cell.cool"});
  }

  void a_bad_file_gets_one_message() {
    const Scratch scratch;
    const Driver user;
    const std::string whole = read_file(scratch.write_cell("whole.cool"));
    for (const auto& [file, cause] :
         {std::pair(scratch / "gone.cool", "no such file"),
          std::pair(scratch.write("<b>.cool", ""), "is empty"),
          std::pair(scratch.write("cut.cool", whole.substr(0, 5000)), "cut short")}) {
      user.drop(file);
      QCOMPARE(user.find<QMessageBox>().textFormat(), Qt::PlainText);
      const std::string message = user.answer("OK");
      VERIFY_HOLDS(message, file.string());
      VERIFY_HOLDS(message, cause);
      user.settle();
      QVERIFY(QApplication::activeModalWidget() == nullptr);
    }
  }

  void a_real_cell_read_on_the_wrong_assembly_is_questioned() {
    REQUIRE_SHARED_DATA();
    const Driver user;
    user.drop(shared_data("nagano2017/test/1CDX4_57.txt.gz"));
    user.choose("assembly", "Mouse mm10");
    user.settle();
    VERIFY_HOLDS(user.text_of("importProblem"), "its contacts fit mm9");
    user.choose("assembly", "Mouse mm9");
    user.click("accept");
    user.settle();
    QVERIFY(user.panel(1).feed().tile() && user.panel(1).tracks()[0]->feed().track()->boundaries);
  }
};

HICLENS_SUITE(WindowTest);

}  // namespace
}  // namespace hiclens::test

#include "window_test.moc"
