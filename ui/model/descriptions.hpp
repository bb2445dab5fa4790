#pragma once

// The view in words: titles, the key under the panels, and a paragraph for an article's methods.

#include "model/view_state.hpp"

namespace hiclens::ui {

/// "Lens", "Raw", "Stored Lens result".
[[nodiscard]] QString method_label(const MapSpec& source);

/// "Enhanced with Lens at 40 kb", or for another cell than the selected one "Astro, raw".
[[nodiscard]] QString panel_title(const ViewState& view, const PanelSpec& panel);

/// "cell_7, polymer".
[[nodiscard]] QString structure_title(const StructureRef& structure);

/// The selected cell, if a panel shows it.
[[nodiscard]] QString view_heading(const ViewState& view, const Experiment& experiment);

/// What the colours count.
[[nodiscard]] QString units_label(const PanelContent& content);

/// What the marks mean.
[[nodiscard]] QString view_key(const ViewState& view);

[[nodiscard]] QString methods_paragraph(const ViewState& view, const Experiment& experiment);

}  // namespace hiclens::ui
