#pragma once

#include <QWidget>

class QCheckBox;
class QLabel;
class QSlider;
class QSpinBox;
class QStackedWidget;

namespace hiclens::ui {

class MapCanvas;
struct Workspace;

/// The canvas under its colour and insulation controls or, with nothing to show, a line that says why.
class MapsPane : public QWidget {
  Q_OBJECT

 public:
  MapsPane(Workspace& workspace, QWidget* parent);

  /// Something that it shows is still being computed.
  [[nodiscard]] bool is_busy() const;
  [[nodiscard]] QImage picture(int scale) const;
  /// Where the enhanced panel was last computed; empty before that.
  [[nodiscard]] QString device() const;

 signals:
  void readout(const QString& text);
  void refreshed();
  void step_requested(int cells);

 private:
  void follow_view();

  Workspace& workspace_;
  QStackedWidget* pages_;
  QLabel* status_;
  MapCanvas* canvas_;
  QCheckBox* log_colours_;
  QSlider* contrast_;
  QSpinBox* window_;
};

}  // namespace hiclens::ui
