#include <QApplication>
#include <QCommandLineParser>

#include <clocale>

#include "base/installation.hpp"
#include "base/process.hpp"
#include "common/qt_text.hpp"
#include "window/main_window.hpp"

int main(int argc, char** argv) {
  hiclens::prepare_process();
  const QApplication app(argc, argv);
  std::setlocale(LC_NUMERIC, "C");  // Qt has just set the user's, which C libraries would read numbers by
  QApplication::setOrganizationName("HiCLens");
  QApplication::setApplicationName("HiCLens");
  QApplication::setApplicationVersion(hiclens::ui::to_qt(hiclens::version()));

  QCommandLineParser parser;
  parser.setApplicationDescription("Look at single-cell Hi-C beside its enhanced map.");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument("files", "Cells, folders of cells, or a project.", "[files…]");
  parser.process(app);

  hiclens::ui::MainWindow window;
  window.show();
  window.open(parser.positionalArguments());
  if (parser.positionalArguments().isEmpty()) window.offer_recovery();
  return QApplication::exec();
}
