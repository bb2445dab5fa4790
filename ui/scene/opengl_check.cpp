#include "scene/opengl_check.hpp"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QProcess>

#include "base/installation.hpp"
#include "common/qt_text.hpp"
#include "scene/vtk_stage.hpp"

namespace hiclens::ui {

bool try_opengl() {
  QOpenGLContext context;
  context.setFormat(VtkStage::format());
  if (!context.create() || context.format().version() < std::pair(3, 2)) return false;
  QOffscreenSurface surface;
  surface.setFormat(context.format());
  surface.create();
  return context.makeCurrent(&surface);
}

bool has_usable_opengl() {
  static const bool usable = [] {
    QProcess trial;
    trial.start(shown(program_folder() / "hiclens"),
                {"-platform", QGuiApplication::platformName(), QString("--") + try_opengl_option});
    return trial.waitForFinished(10'000) && trial.exitStatus() == QProcess::NormalExit &&
           trial.exitCode() == 0;
  }();
  return usable;
}

}  // namespace hiclens::ui
