#pragma once

#include <QApplication>
#include <optional>

#include "maps/map_canvas.hpp"
#include "support/suite.hpp"
#include "window/main_window.hpp"

namespace hiclens::test {

/// Waits, running the event loop; throws if `condition` does not come true within two minutes.
void wait_until(const std::function<bool()>& condition, const std::string& what);

/// The application of a test program. Settings and autosaves go to a folder of its own, not among the user's.
class TestApplication {
 public:
  TestApplication(int& argc, char** argv);

 private:
  Scratch home_;
  std::optional<QApplication> application_;
};

/// Uses a real window as a person would. A step that cannot be done throws, which fails the test.
class Driver {
 public:
  Driver();

  [[nodiscard]] ui::MainWindow& window() const { return *window_; }
  [[nodiscard]] ui::Workspace& workspace() const { return window_->workspace(); }
  [[nodiscard]] ui::MapCanvas& canvas() const { return find<ui::MapCanvas>("canvas"); }
  [[nodiscard]] const ui::MapPanel& panel(int index) const { return *canvas().panels()[index]; }

  /// The visible, enabled widget of that name, once there is one.
  template <typename Widget = QWidget>
  [[nodiscard]] Widget& find(const QString& name = {}) const {
    Widget* found = nullptr;
    wait_until(
        [&] {
          for (Widget* widget : window_->findChildren<Widget*>()) {
            if ((name.isEmpty() || widget->objectName() == name) && widget->isVisible() &&
                widget->isEnabled())
              found = widget;
          }
          return found != nullptr;
        },
        "a widget " + (name.isEmpty() ? Widget::staticMetaObject.className() : name.toStdString()));
    return *found;
  }

  void drop(const fs::path& file) const;
  void click(const QString& name) const;
  void trigger(const QString& action) const;
  void type(const QString& name, const QString& text) const;
  /// Picks the item that starts with `item` from the open list.
  void choose(const QString& name, const QString& item) const;
  void click_row(const QString& name, int row, Qt::KeyboardModifiers keys = {}) const;
  void choose_file(const fs::path& file) const;
  /// Presses that button of the message box, and returns the box's text.
  std::string answer(const QString& button) const;  // NOLINT(modernize-use-nodiscard)
  void go_to(const QString& locus) const;
  void show_tab(const QString& title, const QString& among = "tabs") const;
  /// With the left button, on the canvas.
  void drag(QPoint from, QPoint to, Qt::KeyboardModifiers keys = {}) const;
  /// Until nothing is being computed.
  void settle() const;

  /// Where a point of the map, in base pairs, is on the canvas.
  [[nodiscard]] QPoint point(int index, double x, double y) const;
  [[nodiscard]] std::string text_of(const QString& label) const;

  void destroy_window() { window_.reset(); }

 private:
  std::unique_ptr<ui::MainWindow> window_;
};

}  // namespace hiclens::test
