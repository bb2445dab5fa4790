#pragma once

#include <QMenu>

namespace hiclens::ui {

class ViewState;

/// Moving about, bookmarks and the theme.
class ViewMenu : public QMenu {
  Q_OBJECT

 public:
  ViewMenu(ViewState& view, QWidget* window);

 signals:
  void locus_box_wanted();

 private:
  QAction* add(const QString& name, const QString& text, const QKeySequence& keys,
               const std::function<void()>& action);
  void add_themes();
  void add_bookmark();
  void list_bookmarks(QMenu& menu);

  ViewState& view_;
  QList<QAction*> need_subject_;
};

}  // namespace hiclens::ui
