#include <QListWidget>
#include <QPlainTextEdit>

#include "jobs/batch/batch.hpp"
#include "jobs/simulate/simulation.hpp"
#include "panes/cells/embedding_plot.hpp"
#include "panes/train/training_plot.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

class ManyCellsTest : public QObject {
  Q_OBJECT

 private slots:
  void from_a_folder_to_the_verdict_and_its_winner() {
    const Scratch scratch;
    run_batch(conversion(simulate_folded({}, 6).cells, scratch / "cells", {40'000}), {});
    const Driver user;
    user.drop(scratch / "cells");
    user.choose("method", "Gaussian");
    user.show_tab("Evaluate");
    for (const char* method : {"evaluate_lens", "evaluate_magic"}) user.trigger(method);
    user.click("evaluate");
    user.settle();
    VERIFY_HOLDS(user.text_of("verdict"), "Use Lens");
    user.choose("measure", "PSNR");
    user.trigger("scoreSheet");
    user.choose_file(scratch / "scores.tsv");
    user.trigger("scoreFigure");
    user.choose("figureFormat", "SVG");
    user.click("accept");
    user.choose_file(scratch / "scores");
    user.settle();
    QCOMPARE(std::ranges::count(read_file(scratch / "scores.tsv"), '\n'), 1 + (5 * 6));
    VERIFY_HOLDS(read_file(scratch / "scores.svg"), "PSNR at 45%");
    user.click("useWinner");
    user.settle();
    QCOMPARE(user.panel(1).title(), "Enhanced with Lens at 40 kb");
  }

  void from_a_lasso_to_a_pooled_panel() {
    const Driver user;
    user.trigger("openExample");
    user.show_tab("Cells");
    user.show_tab("Clusters", "cellTabs");
    user.click("cluster");
    user.settle();
    VERIFY_HOLDS(user.text_of("clusterNotes"), "ARI 1.000");
    auto& plot = user.find<ui::EmbeddingPlot>();
    QPolygonF type_a;
    for (std::size_t cell = 0; cell < 20; ++cell) type_a << plot.pixel_of(cell);
    const QRect around = type_a.boundingRect().toRect().adjusted(-4, -4, 4, 4);
    QTest::mousePress(&plot, Qt::LeftButton, {}, around.topLeft());
    for (const QPoint corner : {around.topRight(), around.bottomRight(), around.bottomLeft()})
      QTest::mouseMove(&plot, corner);
    QTest::mouseRelease(&plot, Qt::LeftButton, {}, around.bottomLeft());
    user.click_row("clusterList", 3);
    user.settle();
    QCOMPARE(user.panel(0).feed().content().first.subject->members,
             user.workspace().experiment.subject("Type A", true)->members);
    QVERIFY(user.panel(0).feed().tile() != nullptr);

    user.show_tab("Cells");
    QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.pixel_of(45).toPoint());
    QVERIFY(user.workspace().view.settings().subject.starts_with("simulated_C"));
  }

  void imputation_shows_in_a_panel_with_its_structural_zeros() {
    const Scratch scratch;
    run_batch(conversion(simulate_poisson({helix_type(0)}, 10, 1, 0).cells, scratch / "cells.scool", {}), {});
    const Driver user;
    user.drop(scratch / "cells.scool");
    user.choose("method", "McImpute");
    user.click("structuralZeros");
    user.settle();
    const auto called = [&] {
      return std::ranges::count(user.panel(1).feed().tile()->picture.structural.value().values, 1) / 2;
    };
    QVERIFY(called() > 70 && called() < 100);
    user.click("methodSettings");
    user.type("threshold", "0\t");
    user.click("accept");
    user.settle();
    QCOMPARE(called(), 0);
    user.choose("method", "Pooled");
    user.trigger("exportMap");
    user.choose("exportValues", "Structural zeros");
    user.click("accept");
    user.choose_file(scratch / "zeros");
    user.settle();
    QCOMPARE_GT(pixels_of(scratch / "zeros.cool", 1'000'000, {.takes_zeros = true}).size(), 60U);
  }

  void a_model_is_trained_stopped_resumed_and_used() {
    const Scratch scratch;
    const Driver user;
    user.drop(scratch.write_cell("cell.cool"));
    user.show_tab("Train");
    user.choose("train_method", "HiCPlus");
    user.type("train_steps", "600\t");
    wait_until([&] { return user.text_of("trainEstimate").starts_with("This takes about"); }, "the estimate");
    user.click("train");
    const auto& plot = user.find<ui::TrainingPlot>();
    wait_until([&] { return !plot.checkpoints().empty(); }, "a checkpoint");
    user.click("stopTraining");
    user.settle();
    QCOMPARE_LT(plot.checkpoints().size(), 10U);
    user.click("train");
    user.answer("Resume");
    user.settle();
    QCOMPARE(plot.checkpoints().back().step, 600);
    VERIFY_HOLDS(user.text_of("trainStatus"), "Finished");
    user.click("models");
    user.settle();
    user.click_row("modelList", 6);
    VERIFY_HOLDS(user.find<QPlainTextEdit>("modelCard").toPlainText().toStdString(), "Steps: 600");
    user.click("accept");
    user.show_tab("Maps");
    QCOMPARE(user.panel(1).feed().content().first.enhanced()->recipe.model_file.stem(), "My HiCPlus");
    QVERIFY(user.panel(1).feed().tile() != nullptr);
  }
};

HICLENS_SUITE(ManyCellsTest);

}  // namespace
}  // namespace hiclens::test

#include "many_cells_test.moc"
