#pragma once

#include <QScrollArea>

#include "study/project/project_view.hpp"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QListWidget;
class QToolButton;

namespace hiclens::ui {

struct Workspace;

/// The panels, their values and colours, and the tracks under them.
class DisplayPane : public QScrollArea {
  Q_OBJECT

 public:
  DisplayPane(Workspace& workspace, QWidget* parent);

  [[nodiscard]] QSize sizeHint() const override;

 private:
  using Edit = std::function<void(ProjectView&)>;

  void add_heading(const QString& title);
  QCheckBox* add_switch(const QString& name, const QString& label, const QString& tooltip);
  QCheckBox* add_switch(const QString& name, const QString& label, const QString& tooltip,
                        bool ProjectView::* setting);
  QComboBox* add_list(const QString& name, const QString& label, const QStringList& items,
                      const QString& tooltip);
  QListWidget* add_items(const QString& name, int lines, const std::vector<QToolButton*>& buttons);
  QToolButton* make_button(const QString& name, const QString& label, const QString& tooltip,
                           const std::function<void()>& action);
  void add_panels();
  void add_colours();
  void add_genes();
  void add_tracks();
  void add_user_tracks();
  void move_panel(int by);
  void change(const Edit& edit);

  Workspace& workspace_;
  QFormLayout* form_;
  QListWidget* panels_ = nullptr;
  /// Each sets one control from the view.
  std::vector<std::function<void(const ProjectView&)>> followers_;
  bool following_ = false;
};

}  // namespace hiclens::ui
