#pragma once

#include "maps/colour_bar.hpp"
#include "maps/readout.hpp"

namespace hiclens::ui {

/// The linked panels with their shared colour bar. Dragging pans and the wheel zooms, in all at once.
class MapCanvas : public QCustomPlot {
  Q_OBJECT

 public:
  MapCanvas(Workspace& workspace, QWidget* parent);

  [[nodiscard]] const MapPanels& panels() const { return panels_; }
  /// Something that it shows is still being computed.
  [[nodiscard]] bool is_busy() const;
  /// What is on screen, cropped to its content, at `scale` times the size.
  [[nodiscard]] QImage picture(int scale);

 signals:
  void readout(const QString& text);
  /// After each piece of work that arrives.
  void refreshed();
  /// The up or the down key: -1 or 1.
  void step_requested(int cells);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  struct Drag {
    QPointF from;
    Bp left;
    Bp top;
    /// A track is dragged along the diagonal.
    bool on_track;
  };

  /// The place under the mouse, in base pairs. On a track, the matching point of the view's diagonal.
  struct Pointer {
    const MapPanel* panel;
    bool on_track;
    double x;
    double y;
  };

  void arrange();
  void follow_view();
  void refresh();
  void show_pointer(const std::optional<QPointF>& position);
  [[nodiscard]] std::optional<Pointer> pointer_at(const QPointF& position) const;

  Workspace& workspace_;
  MapPanels panels_;
  QCPTextElement* heading_;
  QCPTextElement* caption_;
  ColourBar* colour_bar_;
  std::vector<QCPItemStraightLine*> crosshair_;
  QRect content_;
  std::optional<Drag> drag_;
  std::optional<QPointF> mouse_;
};

}  // namespace hiclens::ui
