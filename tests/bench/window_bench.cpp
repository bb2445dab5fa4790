// Times the real window, and prints one "name seconds" line for each figure.
//
//   window_bench regions CELL.cool     a newly viewed 10 Mb region, enhanced at 40 kb
//   window_bench cells FOLDER [ITEM]   opening a folder (ITEM: the assembly, as the dialog lists it), and the
//   next cell

#include <format>
#include <iostream>

#include "base/process.hpp"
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
  std::cout << std::format("{0}_median {1}\n{0}_worst {2}\n", name, seconds[seconds.size() / 2],
                           seconds.back());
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
  hiclens::prepare_process();
  const Scratch home;
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(variable, home.path().c_str());
  const QApplication app(argc, argv);
  const QStringList words = QApplication::arguments();
  const Driver user;
  user.settle();
  if (words.at(1) == "regions") {
    time_regions(user, words.at(2).toStdString());
  } else {
    time_cells(user, words.at(2).toStdString(), words.value(3));
  }
  return 0;
}
