

#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

class ViewerTest : public QObject {
  Q_OBJECT

 private slots:
  void box_zoom_keys_history_and_bookmarks_move_every_panel() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.go_to("chr1:2-12Mb");
    user.settle();
    const ui::ViewState& view = user.workspace().view;
    const Locus first = view.locus();
    user.drag(user.point(1, 4e6, 4e6), user.point(1, 6e6, 6e6), Qt::ShiftModifier);
    const Locus boxed = view.locus();
    QCOMPARE_LT(std::abs(boxed.left - 4'000'000) + std::abs(boxed.span - 2'000'000), 100'000);
    user.trigger("addBookmark");
    user.click("accept");
    QTest::keyClick(&user.canvas(), Qt::Key_Right);
    QCOMPARE_LE(std::abs(view.locus().top - boxed.top - (boxed.span / 4)), 1);
    user.trigger("back");
    QVERIFY(view.locus() == boxed);
    user.trigger("back");
    QVERIFY(view.locus() == first);
    QCOMPARE(user.panel(0).map().axis(QCPAxis::atBottom)->range(), QCPRange(2e6, 12e6));
    user.trigger("forward");
    QVERIFY(view.locus() == view.settings().bookmarks.at(0).locus);
  }

  void the_whole_genome_leads_to_a_pair_of_chromosomes() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.trigger("wholeGenome");
    user.settle();
    QTest::mouseDClick(&user.canvas(), Qt::LeftButton, {}, user.point(0, 40e6, 10e6));
    user.settle();
    const ui::ViewState& view = user.workspace().view;
    QCOMPARE(view.locus().chromosome + view.locus().row_chromosome, "chr2chr1");
    const auto map = synthetic_map({}, view.resolution());
    const Pixel pixel = map->fetch({10, 50}, map->bins().of(1), {}).at(0);
    const auto middle = [&](Bin bin) { return static_cast<double>(map->bins().region_of(bin).start + 1); };
    QCOMPARE(user.panel(0).value_at(middle(pixel.column), middle(pixel.row)), pixel.value);
  }

  void a_lone_contact_stays_visible_when_zoomed_out() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool", {.chromosomes = {{"chr1", 240'000'000}}, .contacts = 40}));
    user.choose("resolution", "40 kb");
    user.go_to("chr1");
    user.settle();
    const QImage shown = user.canvas().grab().toImage();
    for (const Pixel& pixel : pixels_of(scratch / "cell.cool")) {
      const QPoint at = user.point(0, 40e3 * pixel.column, 40e3 * pixel.row);
      bool coloured = false;
      for (int near = 0; near < 25; ++near)
        coloured |= shown.pixelColor(at + QPoint((near % 5) - 2, (near / 5) - 2)).saturation() > 60;
      QVERIFY2(coloured, qPrintable(QString("bins %1, %2").arg(pixel.row).arg(pixel.column)));
    }
  }

  void panels_are_added_combined_moved_and_removed() {
    const Scratch scratch;
    const Driver user;
    scratch.write_cell("cells/a.cool");
    scratch.write_cell("cells/b.cool", {.contacts = 90'000, .seed = 2});
    user.drop(scratch / "cells");
    user.go_to("chr2:3-9Mb");
    for (const char* mode : {"Split", "Difference"}) {
      user.click("addPanel");
      user.choose("panelMode", mode);
      user.choose("secondSubject", "b");
      user.click("accept");
      user.settle();
    }
    QCOMPARE(user.canvas().panels().size(), 4U);
    const Bp resolution = user.workspace().view.resolution();
    const auto step = static_cast<double>(resolution);
    double raw = 0;
    double above = 0;
    double below = 0;
    double difference = 0;
    for (Bp start = 3'010'000; start < 8'000'000; start += resolution) {
      const auto y = static_cast<double>(start);
      for (const double x : {y + step, y + (2 * step), y + (3 * step)}) {
        raw += user.panel(0).value_at(x, y).value_or(0);
        above += user.panel(2).value_at(x, y).value_or(0);
        below += user.panel(2).value_at(y, x).value_or(
            0);  // NOLINT(readability-suspicious-call-argument): mirrored
        difference += user.panel(3).value_at(x, y).value_or(0);
      }
    }
    QCOMPARE(above, raw);
    QCOMPARE_LT(std::abs((below / raw) - 1), 0.15);  // b is three times as deep, and scaled to a
    QCOMPARE_LT(std::abs(difference - (above - below)), 0.01);

    user.click_row("panelList", 3);
    user.click("panelUp");
    user.click_row("panelList", 0);
    user.click("removePanel");
    user.click("triangle");
    user.settle();
    QCOMPARE(user.panel(1).feed().content().mode, PanelMode::difference);
    QCOMPARE(user.panel(0).map().left(), user.panel(2).rows()[0].frame->left());
    QCOMPARE(user.panel(0).map().width(), user.panel(2).rows()[0].frame->width());
  }

  void tracks_follow_the_view_and_genes_are_found_by_name() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.settle();
    user.drop(scratch.write("genes.gtf",
                            "2\tx\texon\t5000001\t5100000\t.\t+\t.\tgene_id \"g\"; gene_name \"Sox2\";\n"));
    user.settle();
    user.go_to("SOX2");
    user.click("coverage");
    user.choose("resolution", "40 kb");
    user.settle();
    const Region shown = user.workspace().view.columns();
    QVERIFY(shown.chromosome == 1 && shown.start < 5'000'000 && shown.end > 5'100'000);
    QCOMPARE(user.panel(0).rows().size(), 3U);
    QCOMPARE(user.panel(0).tracks()[1]->feed().track()->values.size(), 438U);

    const auto score = [&] { return user.panel(1).tracks()[0]->feed().track()->values.at(100); };
    const double narrow = score();
    user.type("insulationWindow", "20\r");
    user.settle();
    QCOMPARE_NE(score(), narrow);
    user.trigger("exportTrack");
    user.click("accept");
    user.choose_file(scratch / "track");
    user.settle();
    VERIFY_HOLDS(user.text_of("report"), "Wrote");
  }

  void the_gallery_and_the_comparison_show_many_cells() {
    const Scratch scratch;
    const Driver user;
    std::string sheet = "cell,type\n";
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
      scratch.write_cell("cells/c" + std::to_string(seed) + ".cool",
                         {.contacts = seed < 3 ? 20'000 : 40'000, .seed = seed});
      sheet += "c" + std::to_string(seed) + (seed < 3 ? ",glia\n" : ",neuron\n");
    }
    user.drop(scratch / "cells");
    user.settle();
    user.drop(scratch.write("sheet.csv", sheet));
    user.click("accept");
    user.drop(scratch.write("sites.bed", "chr2\t2400000\t2400001\nchr2\t4800000\t4800001\n"));
    user.go_to("chr2");
    user.choose("resolution", "40 kb");
    user.show_tab("Gallery");
    const QAbstractItemModel& gallery = *user.find<QListView>("gallery").model();
    const auto picture = [&](int row) {
      return gallery.index(row, 0).data(Qt::DecorationRole).value<QPixmap>().toImage();
    };
    wait_until([&] { return picture(4).pixel(80, 80) != picture(4).pixel(150, 20); }, "a thumbnail");

    user.show_tab("Compare");
    user.choose("compareSites", "Pile up");
    user.click("compare");
    user.settle();
    VERIFY_HOLDS(user.text_of("compareSummary"), "Pile-ups use");
    const QAbstractItemModel& table = *user.find<QTableView>("boundaryTable").model();
    QCOMPARE(table.rowCount(), 8);
    QCOMPARE_LE(std::abs(table.columnCount() - 14), 2);  // a domain starts every 1.2 Mb
    user.trigger("cells_by_boundaries");
    user.choose_file(scratch / "table");
    user.settle();
    VERIFY_HOLDS(read_file(scratch / "table.tsv"), "c5\tneuron\t");
  }
};

HICLENS_SUITE(ViewerTest);

}  // namespace
}  // namespace hiclens::test

#include "viewer_test.moc"
