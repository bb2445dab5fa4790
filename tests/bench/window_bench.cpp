// Times the real window, and prints one "name seconds" line for each figure.
//
//   window_bench regions CELL.cool     a newly viewed 10 Mb region, enhanced at 40 kb
//   window_bench cells FOLDER [ITEM]   opening a folder (ITEM: the assembly, as the dialog lists it), and the
//   next cell
//   window_bench frames CELL.cool      panning and zooming three panels at 10 kb
//   window_bench turning CELL.3dg      dragging a structure round
//   window_bench batch FOLDER ITEM     the longest stall of the GUI thread while all cells are enhanced

#include <QSignalSpy>

#include <format>
#include <iostream>

#include "scene/scene_view.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

/// Until both panels are drawn.
double seconds_to_show(const Driver& user, const std::function<void()>& action) {
  QElapsedTimer clock;
  clock.start();
  action();
  wait_until(
      [&] {
        return user.workspace().view.subject() && user.panel(0).feed().tile() && user.panel(1).feed().tile();
      },
      "the maps");
  user.canvas().replot(QCustomPlot::rpImmediateRefresh);
  return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

void print_spread(const std::string& name, std::vector<double> seconds) {
  std::ranges::sort(seconds);
  std::cout << std::format("{0}_median {1}\n{0}_p95 {2}\n{0}_worst {3}\n", name, seconds[seconds.size() / 2],
                           seconds[seconds.size() * 95 / 100], seconds.back());
}

void time_regions(const Driver& user, const fs::path& cell) {
  std::cout << "open " << seconds_to_show(user, [&] { user.drop(cell); }) << '\n';
  user.choose("resolution", "40 kb");
  std::vector<double> seconds;
  // Each on a chromosome not yet seen, while the last one's insulation is still being computed.
  for (int chromosome = 2; chromosome <= 19; ++chromosome) {
    seconds.push_back(seconds_to_show(
        user, [&] { user.workspace().view.go_to({chromosome - 1, 35'000'000, 45'000'000}); }));
  }
  print_spread("region", seconds);
}

/// From the input to the painted window, at 60 inputs a second, while new tiles are being computed.
void time_turning(const Driver& user, const fs::path& structure) {
  user.trigger("openExample");
  user.drop(structure);
  auto& view = user.find<ui::SceneView>();
  QWidget& stage = user.find("stage");
  user.settle();
  wait_until([&] { return view.is_settled(); }, "the drawing");
  QTest::mousePress(&stage, Qt::LeftButton, {}, {50, 50});
  std::vector<double> seconds;
  for (int frame = 0; frame < 60; ++frame) {
    QElapsedTimer clock;
    clock.start();
    QTest::mouseMove(&stage, {60 + (2 * frame), 50});
    QApplication::processEvents();
    std::ignore = view.picture();  // waits until the frame is drawn
    seconds.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e9);
  }
  print_spread("frame", seconds);
}

void time_frames(const Driver& user, const fs::path& cell) {
  ui::ViewState& view = user.workspace().view;
  user.drop(cell);
  user.choose("resolution", "10 kb");
  view.change([](ProjectView& settings) { settings.panels.push_back({.first = {.method = "gaussian"}}); });
  QSignalSpy drawn(&user.canvas(), &QCustomPlot::afterReplot);
  for (const Bp span : {240'000'000, 60'000'000, 15'000'000, 4'000'000, 1'000'000}) {
    view.go_to({0, 0, span});
    user.settle();
    std::vector<double> seconds;
    for (int frame = 0; frame < 120; ++frame) {
      QElapsedTimer clock;
      clock.start();
      if (frame < 20 || frame >= 100) {
        view.zoom(frame < 20 ? 0.97 : 1 / 0.97);
      } else {
        view.pan(0.005, 0.005);
      }
      for (drawn.clear(); drawn.isEmpty();) QApplication::processEvents();
      QApplication::processEvents();  // puts it on the screen
      seconds.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e9);
      QThread::msleep(std::max<qint64>(16 - clock.elapsed(), 0));
    }
    print_spread(std::format("frame_{}Mb", span / 1'000'000), seconds);
  }
}

void time_batch(const Driver& user, const fs::path& folder, const QString& assembly) {
  const Scratch scratch;
  user.drop(folder);
  user.choose("assembly", assembly);
  user.click("accept");
  user.trigger("enhanceAll");
  user.settle();
  user.click("accept");
  user.choose_file(scratch / "all.scool");
  QTest::qWait(300);
  std::vector<double> seconds;
  for (int turn = 0; !user.workspace().jobs.entries().empty(); ++turn) {
    QElapsedTimer clock;
    clock.start();
    if (turn % 100 == 0) QTest::keyClick(&user.canvas(), Qt::Key_Down);
    QApplication::processEvents();
    QThread::msleep(2);
    seconds.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e9);
  }
  print_spread("stall", seconds);
}

void time_cells(const Driver& user, const fs::path& folder, const QString& assembly) {
  std::cout << "open " << seconds_to_show(user, [&] {
    user.drop(folder);
    if (assembly.isEmpty()) return;
    user.choose("assembly", assembly);
    user.click("accept");
  }) << '\n';
  std::vector<double> seconds;
  for (std::size_t step = 1; step < std::min<std::size_t>(30, user.workspace().experiment.cells().size());
       ++step) {
    QTest::qWait(250);  // a quick look at each cell
    seconds.push_back(seconds_to_show(user, [&] { QTest::keyClick(&user.canvas(), Qt::Key_Down); }));
  }
  print_spread("next_cell", seconds);
}

}  // namespace
}  // namespace hiclens::test

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an exception is a failed run
  using namespace hiclens::test;
  const hiclens::test::TestApplication application(argc, argv);
  const QStringList words = QApplication::arguments();
  const Driver user;
  user.settle();
  if (words.at(1) == "regions") {
    time_regions(user, words.at(2).toStdString());
  } else if (words.at(1) == "frames") {
    time_frames(user, words.at(2).toStdString());
  } else if (words.at(1) == "turning") {
    time_turning(user, words.at(2).toStdString());
  } else if (words.at(1) == "batch") {
    time_batch(user, words.at(2).toStdString(), words.at(3));
  } else {
    time_cells(user, words.at(2).toStdString(), words.value(3));
  }
  return 0;
}
