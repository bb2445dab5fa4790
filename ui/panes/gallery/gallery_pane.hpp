#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QListView;

namespace hiclens::ui {

class Thumbnails;
struct Workspace;

/// The locus in view in each of the listed cells. Only those scrolled to are computed.
class GalleryPane : public QWidget {
  Q_OBJECT

 public:
  GalleryPane(Workspace& workspace, QWidget* parent);

 signals:
  /// A double click asks for that cell's maps.
  void maps_requested();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void follow_view();

  Workspace& workspace_;
  QComboBox* method_;
  QLabel* caption_;
  QListView* list_;
  Thumbnails* thumbnails_;
};

}  // namespace hiclens::ui
