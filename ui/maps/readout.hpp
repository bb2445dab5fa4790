#pragma once

// What the status bar says about the point under the mouse.

#include "maps/map_canvas.hpp"

namespace hiclens::ui {

/// The two bins, and each panel's value there.
[[nodiscard]] QString describe_pixel(const ViewState& view, const MapPanels& panels, double x, double y);
/// `row` counts the rows under a map.
[[nodiscard]] QString describe_row(const ViewState& view, const MapPanels& panels, std::size_t row, double x);
[[nodiscard]] QString describe_boundary(const ViewState& view, const Boundary& boundary);

}  // namespace hiclens::ui
