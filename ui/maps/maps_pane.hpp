#pragma once

#include <QWidget>

namespace hiclens::ui {

struct Workspace;

/// The canvas under its ruler or, with nothing selected, a line that says so.
class MapsPane : public QWidget {
  Q_OBJECT

 public:
  MapsPane(Workspace& workspace, QWidget* parent);
  /// Hides first, since the canvas then reports that the mouse has left, which this pane passes on.
  ~MapsPane() override;

 signals:
  void readout(const QString& text);
  /// Where the enhanced panels were last computed.
  void device_used(const QString& device);
  void step_requested(int cells);
};

}  // namespace hiclens::ui
