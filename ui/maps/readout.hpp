#pragma once

// What the status bar says about the point under the mouse.

#include "maps/map_panel.hpp"

namespace hiclens::ui {

using MapPanels = std::vector<std::unique_ptr<MapPanel>>;

/// The two bins, and each panel's value there.
[[nodiscard]] QString describe_pixel(const ViewState& view, const MapPanels& panels, double x, double y);
[[nodiscard]] QString describe_insulation(const ViewState& view, const MapPanels& panels, double x);
[[nodiscard]] QString describe_boundary(const ViewState& view, const Boundary& boundary);

}  // namespace hiclens::ui
