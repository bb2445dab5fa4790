// Does each job through the real window, and prints "name seconds" and "name_MB peak" for it.
//
//   window_jobs one CELL.cool        also saves CELL.hiclens
//   window_jobs many CELLS.scool|FOLDER

#include <QElapsedTimer>

#include <format>
#include <fstream>
#include <iostream>

#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

class Timer {
 public:
  /// Until the window is idle again.
  void operator()(const char* name, const std::function<void()>& job) const {
    user.settle();
    std::ofstream("/proc/self/clear_refs") << 5;  // resets the peak
    QElapsedTimer clock;
    clock.start();
    job();
    user.settle();
    std::cout << std::format("{0} {1}\n{0}_MB {2}\n", name, static_cast<double>(clock.nsecsElapsed()) / 1e9,
                             peak_megabytes());
  }

  void save_as(const std::string& name) const {
    user.click("accept");
    user.choose_file(scratch_ / name);
  }

  Driver user;

 private:
  static double peak_megabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
      if (word == "VmHWM:") status >> kilobytes;
    }
    return kilobytes / 1024;
  }

  Scratch scratch_;
};

void time_one(const Timer& time, const fs::path& cell) {
  const Driver& user = time.user;
  time("open", [&] { user.drop(cell); });
  user.choose("resolution", "40 kb");
  const auto export_map = [&](const char* values, const char* format, const char* name) {
    user.trigger("exportMap");
    user.choose("exportValues", values);
    user.choose("exportFormat", format);
    time.save_as(name);
  };
  time("zoom_levels", [&] { export_map("Raw", "Cooler with", "raw"); });
  time("enhance", [&] { export_map("Enhanced", "Cooler (", "enhanced"); });
  const auto export_track = [&](int panel, const char* kind) {
    user.trigger("exportTrack");
    user.find<QComboBox>("trackPanel").setCurrentIndex(panel);
    user.choose("trackKind", kind);
    user.choose("trackFormat", "Table");
    time.save_as(kind);
  };
  time("boundaries", [&] { export_track(1, "Insulation and"); });
  user.choose("resolution", "200 kb");
  time("compartments", [&] { export_track(0, "Compartment"); });
  time("figure", [&] {
    user.trigger("exportFigure");
    time.save_as("figure");
  });
  user.trigger("save");
  user.choose_file(fs::path(cell).replace_extension(".hiclens"));
  user.go_to("chr1");
  time("structure", [&] {
    user.trigger("structure");
    user.choose("ploidy", "Haploid");
    user.choose("structureResolution", "200 kb");
    user.click("accept");
  });
}

void time_many(const Timer& time, const fs::path& cells) {
  const Driver& user = time.user;
  time("open", [&] { user.drop(cells); });
  std::vector<CellGroup> halves{{"a"}, {"b"}};
  for (std::size_t at = 0; const std::string& name : user.workspace().experiment.cell_names())
    halves[at++ % 2].cells.push_back(name);
  user.workspace().experiment.add_groups(halves);
  user.go_to("chr1");
  time("pool", [&] { user.click_row("groupList", 0); });
  time("gallery", [&] { user.show_tab("Gallery"); });
  user.show_tab("Compare");
  time("compare_groups", [&] { user.click("compare"); });
  user.show_tab("Cells");
  user.show_tab("Clusters", "cellTabs");
  time("cluster", [&] { user.click("cluster"); });
  user.show_tab("Evaluate");
  for (const char* method : {"evaluate_lens", "evaluate_pooled"}) user.trigger(method);
  time("evaluate", [&] { user.click("evaluate"); });
  user.show_tab("Train");
  user.type("train_steps", "100");
  time("train", [&] { user.click("train"); });
  user.click_row("cellList", 0);
  for (const char* method : {"Lens", "Pooled"}) {
    time(method, [&] {
      user.choose("method", method);
      user.trigger("enhanceAll");
      time.save_as(method);
    });
  }
}

}  // namespace

}  // namespace hiclens::test

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an exception is a failed run
  using namespace hiclens::test;
  const TestApplication application(argc, argv);
  const QStringList words = QApplication::arguments();
  (words.at(1) == "one" ? time_one : time_many)(Timer(), words.at(2).toStdString());
}
