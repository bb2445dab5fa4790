#pragma once

#include "maps/panel_plottables.hpp"

namespace hiclens::ui {

/// One column of the canvas: a title, a heatmap, and its insulation on the same axis.
class MapPanel {
 public:
  /// The plot's layout owns the elements; `place` says where they go.
  MapPanel(QCustomPlot& plot, QCPLayoutGrid& layout, Workspace& workspace, bool is_first);

  [[nodiscard]] PanelFeed& feed() { return feed_; }
  [[nodiscard]] const PanelFeed& feed() const { return feed_; }
  [[nodiscard]] QCPAxisRect& map() const { return *map_; }
  [[nodiscard]] QCPAxisRect& track() const { return *track_; }
  [[nodiscard]] const InsulationPlottable& insulation() const { return *insulation_; }

  void place(const QRect& title, const QRect& map, const QRect& track);
  void show(const ViewState& view, const PanelSource& source);

  /// "Raw contacts", "Enhanced with Lens".
  [[nodiscard]] QString title(const ViewState& view) const;
  /// The value at a point of the map, if the tile has it.
  [[nodiscard]] std::optional<float> value_at(double x, double y) const;

 private:
  PanelFeed feed_;
  QCPTextElement* title_;
  QCPAxisRect* map_;
  QCPAxisRect* track_;
  InsulationPlottable* insulation_;
  bool is_first_;
};

}  // namespace hiclens::ui
