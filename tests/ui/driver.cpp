#include "ui/driver.hpp"
#include "base/platform.hpp"

namespace hiclens::test {

void wait_until(const std::function<bool()>& condition, const std::string& what) {
  const QDeadlineTimer deadline(std::chrono::minutes(2));
  while (!condition()) {
    if (deadline.hasExpired()) throw std::runtime_error("Waited in vain for " + what);
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QThread::usleep(500);
  }
}

TestApplication::TestApplication(int& argc, char** argv) {
  prepare_process();
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
    qputenv(variable, home_.path().c_str());
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  application_.emplace(argc, argv);
  QApplication::setOrganizationName("HiCLens tests");
}

Driver::Driver() : window_(std::make_unique<ui::MainWindow>()) {
  window_->resize(1280, 800);
  window_->show();
  wait_until([&] { return window_->windowHandle()->isExposed(); }, "the window");
}

void Driver::drop(const fs::path& file) const {
  QMimeData dragged;
  dragged.setUrls({QUrl::fromLocalFile(file.c_str())});
#if QT_VERSION >= QT_VERSION_CHECK(6, 12, 0)
  const QPointF middle = window_->rect().center();
#else
  const QPoint middle = window_->rect().center();
#endif
  QDragEnterEvent enter(middle, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QDropEvent release(middle, Qt::CopyAction, &dragged, Qt::LeftButton, {});
  QApplication::sendEvent(window_->windowHandle(), &enter);
  QApplication::sendEvent(window_->windowHandle(), &release);
}

void Driver::click(const QString& name) const {
  QWidget& widget = find(name);
  QTest::mouseClick(&widget, Qt::LeftButton, {}, {8, widget.height() / 2});
}

void Driver::trigger(const QString& action) const {
  auto* found = window_->findChild<QAction*>(action);
  wait_until([&] { return found->isEnabled(); }, action.toStdString());
  found->trigger();
}

void Driver::type(const QString& name, const QString& text) const {
  QWidget& widget = find(name);
  QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(&widget, Qt::Key_Backspace);
  QTest::keyClicks(&widget, text);
}

void Driver::choose(const QString& name, const QString& item) const {
  auto& box = find<QComboBox>(name);
  const QModelIndex index = box.model()->index(box.findText(item, Qt::MatchStartsWith), 0);
  if (!index.isValid()) throw std::runtime_error("No item " + item.toStdString());
  box.showPopup();
  box.view()->setCurrentIndex(index);
  QTest::keyClick(box.view(), Qt::Key_Return);
}

void Driver::click_row(const QString& name, int row, Qt::KeyboardModifiers keys) const {
  const auto& view = find<QAbstractItemView>(name);
  QTest::mouseClick(view.viewport(), Qt::LeftButton, keys,
                    view.visualRect(view.model()->index(row, 0)).center());
}

void Driver::choose_file(const fs::path& file) const {
  auto& name = find<QLineEdit>("fileNameEdit");
  name.setText(file.c_str());
  QTest::keyClick(&name, Qt::Key_Return);
}

std::string Driver::answer(const QString& button) const {
  const auto& box = find<QMessageBox>();
  std::string text = box.text().toStdString();
  for (QAbstractButton* offered : box.buttons()) {
    if (!offered->text().remove('&').startsWith(button)) continue;
    QTest::mouseClick(offered, Qt::LeftButton);
    QApplication::processEvents();
    return text;
  }
  throw std::runtime_error("No button " + button.toStdString() + " under: " + text);
}

void Driver::go_to(const QString& locus) const {
  type("locus", locus);
  QTest::keyClick(&find("locus"), Qt::Key_Return);
}

void Driver::show_tab(const QString& title, const QString& among) const {
  QTabBar* tabs = find<QTabWidget>(among).tabBar();
  for (int tab = 0; tab < tabs->count(); ++tab) {
    if (tabs->tabText(tab) == title) QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
  }
  settle();
}

void Driver::drag(QPoint from, QPoint to, Qt::KeyboardModifiers keys) const {
  QTest::mousePress(&canvas(), Qt::LeftButton, keys, from);
  QTest::mouseMove(&canvas(), to);
  QTest::mouseRelease(&canvas(), Qt::LeftButton, keys, to);
}

void Driver::settle() const {
  QApplication::processEvents();
  wait_until([&] { return workspace().workers.is_idle(); }, "the work to end");
  QApplication::processEvents();
}

QPoint Driver::point(int index, double x, double y) const {
  const QCPAxisRect& map = panel(index).map();
  return QPointF(map.axis(QCPAxis::atBottom)->coordToPixel(x), map.axis(QCPAxis::atLeft)->coordToPixel(y))
      .toPoint();
}

std::string Driver::text_of(const QString& label) const {
  return window_->findChild<QLabel*>(label)->text().toStdString();
}

}  // namespace hiclens::test
