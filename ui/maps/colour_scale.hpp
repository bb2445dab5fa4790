#pragma once

#include <QImage>

#include "analysis/raster.hpp"

namespace hiclens::ui {

/// From values to colours: white through yellow and red to near black.
struct ColourScale {
  ValueRange range;
  bool logarithmic = true;

  /// `contrast`: powers of ten by which the top is lowered.
  [[nodiscard]] static ColourScale fitted(ValueRange typical, bool logarithmic, double contrast);
  /// `share` runs from 0 to 1 along the scale.
  [[nodiscard]] static QRgb colour_at(double share);

  /// One image pixel an entry. Zero is white and masked bins are grey.
  [[nodiscard]] QImage paint(const Raster& raster) const;

  bool operator==(const ColourScale&) const = default;
};

}  // namespace hiclens::ui
