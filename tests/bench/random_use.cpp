// Uses the window at random, and prints its memory after each round: random_use SECONDS [SEED]
// A round ends by cancelling all jobs and starting a new project, so the figures can be compared.

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QTabBar>

#include <QMenu>
#include <format>
#include <fstream>
#include <iostream>

#include "base/random.hpp"
#include "base/stopwatch.hpp"
#include "forms/form_dialog.hpp"
#include "ui/driver.hpp"

namespace hiclens::test {
namespace {

constexpr int steps_per_round = 300;

class RandomUser {
 public:
  explicit RandomUser(std::uint64_t seed) : random_(seed) {}

  void play_round() {
    if (draw(3) > 0) {
      user_.trigger("openExample");
    } else {
      for (const char* name : {"a.cool", "b.cool", "c.cool"}) user_.drop(cell_file(name));
    }
    user_.settle();
    for (int step = 0; step < steps_per_round; ++step) {
      act();
      QTest::qWait(draw(10) == 0 ? 400 : 15);
    }
    for (const auto& [id, job] : user_.workspace().jobs.entries()) user_.workspace().jobs.cancel(id);
    while (QDialog* dialog = top_dialog()) dialog->reject();
    user_.trigger("newProject");
    if (top_dialog() != nullptr) user_.answer("Don");
    user_.settle();
    while (QDialog* dialog = top_dialog()) dialog->reject();
  }

 private:
  int draw(std::ptrdiff_t count) { return static_cast<int>(uniform_below(random_, count)); }

  fs::path cell_file(const char* name) {
    if (fs::exists(scratch_ / name)) return scratch_ / name;
    return scratch_.write_cell(name, {.contacts = 20'000});
  }

  [[nodiscard]] QDialog* top_dialog() const {
    QDialog* top = nullptr;
    for (QDialog* dialog : user_.window().findChildren<QDialog*>()) top = dialog->isVisible() ? dialog : top;
    return top;
  }

  /// One of the visible, enabled widgets of that type; null if there is none.
  template <typename Widget>
  Widget* any(const QWidget* within) {
    QList<Widget*> widgets = within->findChildren<Widget*>();
    widgets.removeIf([](const QWidget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
    return widgets.isEmpty() ? nullptr : widgets[draw(widgets.size())];
  }

  void choose_any(const QWidget* within) {
    auto* box = any<QComboBox>(within);
    if (box != nullptr) QTest::keyClick(box, draw(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
  }

  void answer(QDialog* dialog) {
    auto* form = qobject_cast<ui::FormDialog*>(dialog);
    if (qobject_cast<QFileDialog*>(dialog) != nullptr &&
        static_cast<QFileDialog*>(dialog)->acceptMode() == QFileDialog::AcceptSave) {
      user_.choose_file(scratch_ / std::format("out{}", ++outputs_));
    } else if (form != nullptr && draw(2) == 0) {
      choose_any(form);
    } else if (form != nullptr && form->accept_button()->isEnabled()) {
      form->accept_button()->click();
    } else {
      dialog->reject();
    }
  }

  void act() {
    if (QDialog* dialog = top_dialog()) {
      answer(dialog);
      return;
    }
    const QWidget* window = &user_.window();
    const int kind = draw(12);
    if (kind < 3) {
      choose_any(window);
    } else if (auto* tabs = any<QTabBar>(window); kind < 5 && tabs != nullptr) {
      tabs->setCurrentIndex(draw(std::max(tabs->count(), 1)));
    } else if (auto* button = any<QAbstractButton>(window); kind < 8 && button != nullptr) {
      // A menu would wait for a choice.
      if (button->findChild<QMenu*>() == nullptr && !button->property("popupMode").toBool() &&
          !button->objectName().startsWith("qt_"))
        button->click();
    } else if (auto* list = any<QAbstractItemView>(window); kind == 8 && list != nullptr) {
      QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, {20, draw(200)});
    } else if (kind == 9) {
      user_.window()
          .findChild<QAction*>(std::array{"structure", "exportMap", "enhanceAll", "exportFigure"}.at(draw(4)))
          ->trigger();
    } else if (auto* canvas = any<ui::MapCanvas>(window)) {
      QTest::keyClick(
          canvas,
          std::array{Qt::Key_Left, Qt::Key_Right, Qt::Key_Plus, Qt::Key_Minus, Qt::Key_Down, Qt::Key_Up}.at(
              draw(6)));
    }
  }

  Scratch scratch_;
  Driver user_;
  Random random_;
  int outputs_ = 0;
};

/// Resident, on Linux.
double megabytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * 4096 / 1e6;
}

}  // namespace

}  // namespace hiclens::test

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an exception is a failed run
  const hiclens::test::TestApplication application(argc, argv);
  hiclens::test::RandomUser user(QApplication::arguments().value(2).toULongLong());
  for (const hiclens::Stopwatch watch; watch.seconds() < QApplication::arguments().value(1).toDouble();) {
    user.play_round();
    std::cout << std::format("{:.0f} s: {:.0f} MB\n", watch.seconds(), hiclens::test::megabytes())
              << std::flush;
  }
}
