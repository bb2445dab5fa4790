// What the window draws must not suggest more than the contacts say.

#include "panes/cells/decay_plot.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

/// Cells c0, c1…, which the sheet divides evenly into glia and neurons.
void open_labelled_cells(const Driver& user, const Scratch& scratch, std::uint64_t cells) {
  std::string sheet = "cell,type\n";
  for (std::uint64_t seed = 0; seed < cells; ++seed) {
    const std::string name = "c" + std::to_string(seed);
    scratch.write_cell("cells/" + name + ".cool", {.contacts = 10'000, .seed = seed});
    sheet += name + (seed % 2 == 0 ? ",glia\n" : ",neuron\n");
  }
  user.drop(scratch / "cells");
  user.settle();
  user.drop(scratch.write("sheet.csv", sheet));
  user.click("accept");
  user.settle();
}

class FairPicturesTest : public QObject {
  Q_OBJECT

 private slots:
  void the_window_shows_what_an_export_gives_with_its_weights_and_without() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.choose("resolution", "40 kb");
    user.go_to("chr1:2-8Mb");
    user.trigger("exportMap");
    user.click("accept");
    user.choose_file(scratch / "enhanced.cool");
    user.settle();
    const SourcePtr stored = open_cell(scratch / "enhanced.cool");
    const std::vector<double> weights = stored->stored_weights(40'000);
    const Pixels pixels = stored->map(40'000, {}, Values::stored)->fetch({100, 110}, {110, 120}, {});
    const auto shown = [&](const Pixel& pixel) {
      return user.panel(1).value_at((40e3 * pixel.column) + 1, (40e3 * pixel.row) + 1).value_or(0);
    };
    QCOMPARE(pixels.size(), 100U);
    for (const Pixel& pixel : pixels)
      QCOMPARE_LT(std::abs((shown(pixel) / (pixel.value * weights[pixel.row] * weights[pixel.column])) - 1),
                  0.005);
    QVERIFY(user.panel(0).feed().tile()->scale == user.panel(1).feed().tile()->scale);
    user.click("corrected");
    user.settle();
    for (const Pixel& pixel : pixels) QCOMPARE_LT(std::abs((shown(pixel) / pixel.value) - 1), 0.005);
  }

  void a_pool_is_corrected_and_has_its_own_colour_range_beside_a_cell() {
    const Scratch scratch;
    const Driver user;
    open_labelled_cells(user, scratch, 16);
    user.click("addPanel");
    user.choose("firstSubject", "Group: glia");
    user.click("accept");
    user.settle();
    const auto range = [&](int panel) { return user.panel(panel).feed().tile()->scale.range; };
    QVERIFY(range(0) == range(1));
    QCOMPARE_GT(range(2).high, 2 * range(0).high);
    QCOMPARE(user.panel(0).feed().content().first.correction, Correction::none);
    QCOMPARE(user.panel(2).feed().content().first.correction, Correction::visibility);
  }

  void an_empty_pixel_is_below_what_is_expected() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool", {.contacts = 3000}));
    user.choose("resolution", "200 kb");
    user.go_to("chr2");
    user.click("overExpected");
    user.settle();
    const ui::MapTile& tile = *user.panel(0).feed().tile();
    const std::vector<float>& values = tile.picture.raster.values;
    const auto empty = static_cast<int>(std::ranges::find(values, 0.0F) - values.begin());
    QCOMPARE(tile.image.pixel(empty % tile.image.width(), empty / tile.image.width()),
             tile.scale.colour_at(0));
  }

  void compare_asks_for_a_chromosome_while_all_are_in_view() {
    const Scratch scratch;
    const Driver user;
    open_labelled_cells(user, scratch, 4);
    user.trigger("wholeGenome");
    user.show_tab("Compare");
    QVERIFY(!user.window().findChild<QWidget*>("compare")->isEnabled());
    user.choose("compareChromosome", "chr2");
    user.click("compare");
    user.settle();
    VERIFY_HOLDS(user.text_of("compareSummary"), "chr2 at ");
  }

  void the_decay_plot_has_the_shares_of_the_table() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.show_tab("Cells");
    double drawn = 0;
    for (const QCPGraphData& point : *user.find<ui::DecayPlot>().graph(0)->data()) drawn += point.value;
    double off_diagonal = 0;
    const auto map = synthetic_map();
    for (const int chromosome : {0, 1})
      off_diagonal +=
          total(map->fetch(map->bins().of(chromosome), map->bins().of(chromosome), {}), {1, max_bins});
    QCOMPARE_LT(std::abs(drawn - (100 * off_diagonal / total(all_pixels(*map)))), 0.01);
  }

  void each_homologue_has_its_side_of_a_distance_map() {
    const Scratch scratch;
    const Driver user;
    // The paternal copy is straight, and the maternal folds back on itself.
    std::string beads;
    for (int bead = 0; bead < 40; ++bead) {
      beads += std::format("chr2(pat)\t{}\t{}\t0\t0\n", bead * 200'000, bead);
      beads +=
          std::format("chr2(mat)\t{}\t{}\t{}\t5\n", bead * 200'000, std::min(bead, 39 - bead), bead / 20);
    }
    user.drop(scratch.write_cell("cell.cool"));
    user.go_to("chr2:0-8Mb");
    user.drop(scratch.write("cell.3dg", beads));
    user.trigger("structureDistances");
    user.settle();
    QCOMPARE_LT(std::abs(user.panel(2).value_at(7.9e6, 0.1e6).value_or(0) - 39), 0.01);
    QCOMPARE_LT(std::abs(user.panel(2).value_at(0.1e6, 7.9e6).value_or(0) - 1), 0.01);
  }
};

HICLENS_SUITE(FairPicturesTest);

}  // namespace
}  // namespace hiclens::test

#include "fair_pictures_test.moc"
