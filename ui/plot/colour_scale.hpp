#pragma once

#include <QImage>
#include <QStringList>

#include "study/maps/panel_picture.hpp"

namespace hiclens::ui {

/// From values to colours.
struct ColourScale {
  PanelContent::Units units = PanelContent::Units::amount;
  ValueRange range;
  bool logarithmic = true;
  /// For amounts. Ratios and differences run from blue through white to red.
  std::string colour_map;

  [[nodiscard]] static QStringList colour_maps();
  [[nodiscard]] static ColourScale fitted(PanelContent::Units units, ValueRange typical,
                                          const ProjectView& view);

  /// `share` runs from 0 to 1 along the scale.
  [[nodiscard]] QRgb colour_at(double share) const;
  /// Evenly spaced colours, for a legend.
  [[nodiscard]] std::vector<QColor> ramp() const;
  /// One image pixel an entry. Masked bins are grey.
  [[nodiscard]] QImage paint(const Raster& raster) const;

  bool operator==(const ColourScale&) const = default;
};

}  // namespace hiclens::ui
