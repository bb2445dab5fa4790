#include <QApplication>
#include <QCommandLineParser>
#include <QIcon>

#include <clocale>
#include <iostream>

#include "base/error.hpp"
#include "base/installation.hpp"
#include "base/platform.hpp"
#include "common/qt_text.hpp"
#include "common/theme.hpp"
#include "export/project_figure.hpp"
#include "scene/opengl_check.hpp"
#include "window/main_window.hpp"

namespace {

using namespace hiclens;

constexpr int bad_input = 2;

int export_figure(const QStringList& projects, const QString& output) {
  try {
    if (projects.size() != 1)
      throw UserError("--export-figure takes one project: hiclens study.hiclens --export-figure figure.pdf");
    std::cout << ui::export_project_figure(ui::to_path(projects.front()), ui::to_path(output)).toStdString()
              << '\n';
    return 0;
  } catch (const UserError& error) {
    std::cerr << error.what() << '\n';
    return bad_input;
  } catch (const std::exception& error) {
    std::cerr << describe_unexpected(error) << '\n';
    return 1;
  }
}

}  // namespace

int main(int argc, char** argv) {
  prepare_process();
  // Qt picks its display before the options can be parsed, and none of these needs one.
  for (const std::string_view word : std::span(argv, argc)) {
    if (word.starts_with("--export-figure") || word == "--help" || word == "--version")
      qputenv("QT_QPA_PLATFORM", "offscreen");
  }
  const QApplication app(argc, argv);
  std::setlocale(LC_NUMERIC, "C");  // Qt has just set the user's, which C libraries would read numbers by
  QApplication::setOrganizationName("HiCLens");
  QApplication::setApplicationName("HiCLens");
  QApplication::setApplicationVersion(ui::to_qt(version()));

  QCommandLineParser parser;
  parser.setApplicationDescription("Look at single-cell Hi-C beside its enhanced map.");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument("files", "Cells, folders of cells, or a project.", "[files…]");
  const QCommandLineOption figure(
      "export-figure",
      "Draw the project's view into a .pdf, .svg, .png or .tiff file, and print its methods.", "file");
  parser.addOption(figure);
  QCommandLineOption trial(ui::try_opengl_option);
  trial.setFlags(QCommandLineOption::HiddenFromHelp);
  parser.addOption(trial);
  parser.process(app);
  if (parser.isSet(trial)) return ui::try_opengl() ? 0 : 1;
  if (parser.isSet(figure)) return export_figure(parser.positionalArguments(), parser.value(figure));

  QApplication::setWindowIcon(QIcon(ui::shown(resource_folder() / "icons/hiclens.svg")));
  ui::apply_theme(ui::saved_theme());
  ui::MainWindow window;
  window.show();
  window.open(parser.positionalArguments());
  if (parser.positionalArguments().isEmpty()) window.offer_recovery();
  return QApplication::exec();
}
