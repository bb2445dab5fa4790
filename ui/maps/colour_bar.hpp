#pragma once

#include <qcustomplot.h>

#include "maps/colour_scale.hpp"

namespace hiclens::ui {

/// A colour scale's bar. Unlike QCPColorScale it fills exactly its rectangle, whatever its labels.
class ColourBar final : public QCPAxisRect {
 public:
  explicit ColourBar(QCustomPlot* plot);

  void show_scale(const ColourScale& scale);
};

}  // namespace hiclens::ui
