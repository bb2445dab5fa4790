#include "window/view_menu.hpp"

#include <QActionGroup>
#include <QLineEdit>

#include "common/qt_text.hpp"
#include "common/theme.hpp"
#include "forms/form_dialog.hpp"
#include "model/view_state.hpp"

namespace hiclens::ui {

ViewMenu::ViewMenu(ViewState& view, QWidget* window) : QMenu("&View", window), view_(view) {
  QAction* back = add("back", "&Back", QKeySequence::Back, [&view] { view.go_back(); });
  QAction* forward = add("forward", "&Forward", QKeySequence::Forward, [&view] { view.go_forward(); });
  back->setIconText("←");
  forward->setIconText("→");
  back->setToolTip("Back to the last view");
  forward->setToolTip("Forward again");
  add("goTo", "&Go to locus or gene", QKeySequence("Ctrl+L"), [this] { emit locus_box_wanted(); });
  addSeparator();
  add("zoomIn", "Zoom &in", QKeySequence::ZoomIn, [&view] { view.zoom(0.5); });
  add("zoomOut", "Zoom &out", QKeySequence::ZoomOut, [&view] { view.zoom(2); });
  add("wholeChromosome", "Whole &chromosome", QKeySequence("Ctrl+0"),
      [&view] { view.go_to(view.genome().whole(view.columns().chromosome)); });
  add("wholeGenome", "&Whole genome", QKeySequence("Ctrl+G"), [&view] { view.show_whole_genome(); });
  addSeparator();
  add("addBookmark", "&Add bookmark…", QKeySequence("Ctrl+D"), [this] { add_bookmark(); });
  QMenu* bookmarks = addMenu("Boo&kmarks");
  bookmarks->setObjectName("bookmarks");
  need_subject_.append(bookmarks->menuAction());
  connect(bookmarks, &QMenu::aboutToShow, this, [this, bookmarks] { list_bookmarks(*bookmarks); });
  addSeparator();
  add_themes();

  const auto follow = [this, back, forward] {
    for (QAction* action : need_subject_) {
      action->setEnabled(view_.subject() && (action != back || view_.can_go_back()) &&
                         (action != forward || view_.can_go_forward()));
    }
  };
  connect(&view, &ViewState::changed, this, follow);
  follow();
}

QAction* ViewMenu::add(const QString& name, const QString& text, const QKeySequence& keys,
                       const std::function<void()>& action) {
  QAction* added = need_subject_.emplace_back(addAction(text, keys, this, action));
  added->setObjectName(name);
  return added;
}

void ViewMenu::add_themes() {
  QMenu* menu = addMenu("&Theme");
  auto* one_of = new QActionGroup(menu);
  for (const auto& [name, theme] : {std::pair("System", Theme::system), std::pair("Light", Theme::light),
                                    std::pair("Dark", Theme::dark)}) {
    QAction* action = one_of->addAction(menu->addAction(name, this, [theme] { apply_theme(theme); }));
    action->setObjectName(QString("theme") + name);
    action->setCheckable(true);
    action->setChecked(theme == saved_theme());
  }
}

void ViewMenu::add_bookmark() {
  auto* dialog = new FormDialog(parentWidget(), "Bookmark this view", "Add");
  auto* name = dialog->add("bookmarkName", "Name", new QLineEdit(to_qt(view_.locus_text()), dialog),
                           "Bookmarks are saved with the project.");
  name->selectAll();
  connect(dialog, &QDialog::accepted, this, [this, name] {
    view_.change([&](ProjectView& view) {
      view.bookmarks.push_back({name->text().simplified().toStdString(), view.locus});
    });
  });
  dialog->open();
}

void ViewMenu::list_bookmarks(QMenu& menu) {
  qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
  menu.clear();
  auto* removing = new QMenu("Remove", &menu);
  for (const Bookmark& bookmark : view_.settings().bookmarks) {
    menu.addAction(menu_text(to_qt(bookmark.name)), this,
                   [this, bookmark] { view_.move_to(bookmark.locus); });
    removing->addAction(menu_text(to_qt(bookmark.name)), this, [this, bookmark] {
      view_.change([&](ProjectView& view) { std::erase(view.bookmarks, bookmark); });
    });
  }
  menu.addSeparator();
  menu.addMenu(removing)->setEnabled(!removing->isEmpty());
}

}  // namespace hiclens::ui
