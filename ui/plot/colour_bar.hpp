#pragma once

#include "plot/colour_scale.hpp"
#include "plot/frames.hpp"

namespace hiclens::ui {

/// Makes `frame`, which has ticks on its right, show a scale. Ratios are labelled by their log₂.
void show_colour_bar(QCPAxisRect& frame, const ColourScale& scale, const QString& label);

}  // namespace hiclens::ui
