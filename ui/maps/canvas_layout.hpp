#pragma once

#include <QRect>

#include <vector>

namespace hiclens::ui {

/// What must fit on a canvas. Heights are in lines of text.
struct LayoutPlan {
  QSize size;
  /// The height of a line in pixels.
  int line = 0;
  int panels = 1;
  /// Wide panels, one above the other. Otherwise squares, in the grid that makes them largest.
  bool triangle = false;
  /// One colour bar serves all panels.
  bool shared_bar = true;
  std::vector<double> rows;
  double heading = 0;
  double key = 0;
  /// Each panel's.
  double title = 1.6;
};

struct PanelPlace {
  QRect title;
  QRect map;
  /// Empty if the panel has no colour bar beside it.
  QRect bar;
  /// As wide as the map, and exactly under it.
  std::vector<QRect> rows;
  /// Only these carry the labels of the side axis and of the bottom axis.
  bool leftmost = true;
  bool lowest = true;
};

struct CanvasPlaces {
  QRect heading;
  QRect key;
  std::vector<PanelPlace> panels;
};

[[nodiscard]] CanvasPlaces lay_out(const LayoutPlan& plan);

}  // namespace hiclens::ui
