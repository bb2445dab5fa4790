#include "maps/canvas_layout.hpp"

#include <algorithm>
#include <numeric>

namespace hiclens::ui {
namespace {

// In lines.
constexpr double left_margin = 4.4;
constexpr double bar_room = 6.2;
constexpr double column_gap = 1.8;
constexpr double row_gap = 0.5;
constexpr double axis_room = 3;
constexpr double least_map = 5;

/// One way of arranging the panels, in lines.
struct Grid {
  int columns = 1;
  int rows = 1;
  double map_width = 0;
  double map_height = 0;
  /// Tracks shrink where they would crowd out the maps, and grow a little where there is room.
  double track_scale = 1;
};

double between_columns(const LayoutPlan& plan) { return plan.shared_bar ? column_gap : bar_room + 0.8; }

Grid grid_of(const LayoutPlan& plan, int columns) {
  Grid grid{columns, (plan.panels + columns - 1) / columns};
  const double tracks = std::reduce(plan.rows.begin(), plan.rows.end());
  const double width = static_cast<double>(plan.size.width()) / plan.line;
  const double height = static_cast<double>(plan.size.height()) / plan.line;
  grid.map_width = (width - left_margin - bar_room - ((columns - 1) * between_columns(plan))) / columns;
  const double room = ((height - plan.heading - plan.key - axis_room) / grid.rows) - plan.title -
                      (row_gap * static_cast<double>(plan.rows.size() + 1));
  const double tallest = plan.triangle ? grid.map_width / 2 : grid.map_width;
  if (tracks > 0)
    grid.track_scale = std::clamp(std::max(room - tallest, std::min(0.5 * room, tracks)) / tracks, 0.3, 1.3);
  grid.map_height =
      std::max(std::min(room - (tracks * grid.track_scale), tallest), plan.triangle ? 2 : least_map / 2);
  if (!plan.triangle) grid.map_width = grid.map_height;
  return grid;
}

Grid best_grid(const LayoutPlan& plan) {
  Grid best = grid_of(plan, 1);
  for (int columns = 2; columns <= plan.panels; ++columns) {
    const Grid grid = grid_of(plan, columns);
    // Triangles line up under each other for as long as they stay readable.
    if (plan.triangle && best.map_height >= least_map) break;
    if (grid.map_height > best.map_height) best = grid;
  }
  return best;
}

}  // namespace

CanvasPlaces lay_out(const LayoutPlan& plan) {
  const Grid grid = best_grid(plan);
  const auto pixels = [&](double lines) { return static_cast<int>(lines * plan.line); };
  const QSize map(pixels(grid.map_width), pixels(grid.map_height));
  std::vector<int> rows;
  int block = pixels(plan.title) + map.height() + pixels(row_gap);
  for (const double row : plan.rows)
    block += rows.emplace_back(pixels(row * grid.track_scale)) + pixels(row_gap);
  const int pitch = map.width() + pixels(between_columns(plan));
  const int across = ((grid.columns - 1) * pitch) + map.width();
  const int down = pixels(plan.heading) + (grid.rows * block) + pixels(axis_room) + pixels(plan.key);
  const int left = pixels(left_margin) + ((plan.size.width() - across - pixels(left_margin + bar_room)) / 2);
  const int overhang = pixels(0.42 * between_columns(plan));
  const int top = std::max((plan.size.height() - down) / 2, 0);

  CanvasPlaces places{
      {left - pixels(left_margin), top, across + (2 * pixels(left_margin)), pixels(plan.heading)},
      {plan.line / 2, top + down - pixels(plan.key), plan.size.width() - plan.line, pixels(plan.key)}};
  for (int index = 0; index < plan.panels; ++index) {
    const int column = index % grid.columns;
    const QPoint corner(left + (column * pitch), top + pixels(plan.heading) + (index / grid.columns * block));
    PanelPlace place{
        .title = QRect(corner, QSize(map.width(), pixels(plan.title))).adjusted(-overhang, 0, overhang, 0),
        .map = {corner + QPoint(0, pixels(plan.title)), map},
        .leftmost = column == 0,
        .lowest = index / grid.columns == grid.rows - 1};
    int y = place.map.top() + map.height();
    for (const int height : rows) {
      place.rows.emplace_back(corner.x(), y + pixels(row_gap), map.width(), height);
      y += pixels(row_gap) + height;
    }
    if (!plan.shared_bar || index == grid.columns - 1) {
      const int height =
          plan.shared_bar
              ? std::max(map.height(), std::min(pixels(12), (grid.rows * block) - pixels(plan.title)))
              : map.height();
      place.bar = {corner.x() + map.width() + pixels(0.7), place.map.top(), pixels(0.8), height};
    }
    places.panels.push_back(place);
  }
  return places;
}

}  // namespace hiclens::ui
