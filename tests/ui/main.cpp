#include <QApplication>

#include "base/process.hpp"
#include "support/suite.hpp"

int main(int argc, char** argv) {
  hiclens::prepare_process();
  // Settings and autosaves go here, not among the user's own.
  const hiclens::test::Scratch home;
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
    qputenv(variable, home.path().c_str());
  }
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication app(argc, argv);
  QApplication::setOrganizationName("HiCLens tests");
  return hiclens::test::run_suite(argc, argv);
}
