// Goes through the tutorial, and saves its pictures: screenshots FOLDER

#include <QScreen>

#include "scene/scene_view.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

void follow_tutorial(const QString& folder) {
  const Driver user;
  const auto shoot = [&](const char* name) {
    user.settle();
    QTest::qWait(600);
    const QPixmap picture = user.window().screen()->grabWindow(user.window().winId());
    if (!picture.save(folder + "/tutorial-" + name + ".png"))
      throw std::runtime_error("The picture cannot be saved.");
  };
  user.trigger("openExample");
  shoot("maps");
  user.show_tab("Evaluate");
  for (const char* method : {"lens", "pooled", "schicluster", "schicedrn", "mcimpute", "magic"})
    user.trigger(QString("evaluate_") + method);
  user.click("evaluate");
  shoot("evaluate");
  user.show_tab("Cells");
  user.show_tab("Clusters", "cellTabs");
  user.click("cluster");
  shoot("clusters");
  user.show_tab("Maps");
  user.trigger("structure");
  user.click("accept");
  std::ignore = user.find<ui::SceneView>();
  shoot("structure");
}

}  // namespace

}  // namespace hiclens::test

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an exception is a failed run
  const hiclens::test::TestApplication application(argc, argv);
  hiclens::test::follow_tutorial(QApplication::arguments().value(1, "."));
}
