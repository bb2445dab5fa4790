#pragma once

#include "maps/map_canvas.hpp"

namespace hiclens::ui {

/// The mouse and the keys on a canvas: panning, zooming, the crosshair and the read-out.
class CanvasInput : public QObject {
  Q_OBJECT

 public:
  CanvasInput(MapCanvas& canvas, ViewState& view);

 signals:
  void readout(const QString& text);
  /// The up or the down key: -1 or 1.
  void step_requested(int cells);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  /// The place under the mouse, on the map's axes. On a track, the matching point of the view's diagonal.
  struct Pointer {
    const MapPanel* panel;
    std::optional<std::size_t> row;
    QPointF at;
  };

  struct Drag {
    Pointer pointer;
    QPointF from;
    Locus locus;
    /// It draws a box to zoom to, and does not pan.
    bool is_box;
  };

  [[nodiscard]] std::optional<Pointer> pointer_at(const QPointF& position) const;
  [[nodiscard]] QPointF map_point(const Pointer& start, const QPointF& position) const;
  void press(const QMouseEvent& event);
  void move(const QPointF& position);
  void release(const QPointF& position);
  bool press_key(const QKeyEvent& event);
  void add_crosshair();
  void show_pointer(const std::optional<QPointF>& position);

  MapCanvas& canvas_;
  ViewState& view_;
  /// For each panel: its map's two lines, then one for each row.
  std::vector<QCPItemStraightLine*> crosshair_;
  QRubberBand* box_;
  std::optional<Drag> drag_;
  std::optional<QPointF> mouse_;
};

}  // namespace hiclens::ui
