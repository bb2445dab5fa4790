#include "plot/colour_scale.hpp"

#include <array>
#include <cmath>

namespace hiclens::ui {
namespace {

using Units = PanelContent::Units;

constexpr QRgb masked_colour = qRgb(200, 203, 208);
constexpr int levels = 256;

struct ColourMap {
  const char* name;
  /// For a pixel without contacts.
  QRgb empty;
  std::array<QRgb, 9> stops;
};

// In each, lightness changes steadily, so it reads in grey and with any colour vision. Viridis and
// Magma are matplotlib's (CC0), Cividis is by Nuñez et al. (CC0), and the last is ColorBrewer's RdBu.
constexpr std::array<ColourMap, 6> amounts{{
    {"Fall",
     0xffffff,
     {0xfffdf0, 0xfff1b8, 0xfed782, 0xfcb254, 0xf78437, 0xe44b2a, 0xbd2126, 0x820822, 0x340016}},
    {"Red",
     0xffffff,
     {0xfff7f7, 0xffdcdc, 0xffbdbd, 0xff9b9b, 0xff7575, 0xff4d4d, 0xf52525, 0xd60a0a, 0xa80000}},
    {"Grey",
     0xffffff,
     {0xf8f8f8, 0xd9d9d9, 0xbababa, 0x9b9b9b, 0x7c7c7c, 0x5d5d5d, 0x3e3e3e, 0x1f1f1f, 0x000000}},
    {"Viridis",
     0x38013f,
     {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}},
    {"Magma",
     0x000000,
     {0x000004, 0x1d1147, 0x51127c, 0x832681, 0xb73779, 0xe75263, 0xfc8961, 0xfec488, 0xfcfdbf}},
    {"Cividis",
     0x00183a,
     {0x00224e, 0x1a386f, 0x434e6c, 0x61656f, 0x7d7c78, 0x9b9476, 0xbcae6c, 0xdec958, 0xfee838}},
}};
constexpr ColourMap diverging{
    "", 0, {0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xffffff, 0xfddbc7, 0xf4a582, 0xd6604d, 0xb2182b}};

/// ColorBrewer's YlGnBu: dark where loci are close, as in maps of contacts.
constexpr ColourMap nearness{
    "", 0, {0x081d58, 0x253494, 0x225ea8, 0x1d91c0, 0x41b6c4, 0x7fcdbb, 0xc7e9b4, 0xedf8b1, 0xffffd9}};

const ColourMap& map_of(const ColourScale& scale) {
  if (scale.units == Units::distance) return nearness;
  if (scale.units != Units::amount) return diverging;
  const auto* found = std::ranges::find(amounts, scale.colour_map, &ColourMap::name);
  return found != amounts.end() ? *found : amounts.front();
}

}  // namespace

QStringList ColourScale::colour_maps() {
  QStringList names;
  for (const ColourMap& map : amounts) names.append(map.name);
  return names;
}

ColourScale ColourScale::fitted(Units units, ValueRange typical, const ProjectView& view) {
  const double narrowing = std::pow(10, std::clamp(view.contrast, -2.0, 2.0));
  if (units == Units::ratio) {
    const double high = std::pow(typical.high, 1 / std::sqrt(narrowing));
    return {units, {1 / high, high}, true};
  }
  const double high = typical.high / narrowing;
  if (units == Units::distance) return {units, {0, high}, false};
  if (units == Units::difference) return {units, {-high, high}, false};
  return {units,
          {view.log_colours ? std::min(typical.low, high / 10) : 0, high},
          view.log_colours,
          view.colour_map};
}

QRgb ColourScale::colour_at(double share) const {
  const auto& stops = map_of(*this).stops;
  const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  const auto blend = [&](int (*channel)(QRgb)) {
    return qRound(
        std::lerp(channel(stops[below]), channel(stops[below + 1]), place - static_cast<double>(below)));
  };
  return qRgb(blend(qRed), blend(qGreen), blend(qBlue));
}

std::vector<QColor> ColourScale::ramp() const {
  const auto& stops = map_of(*this).stops;
  return {stops.begin(), stops.end()};
}

QImage ColourScale::paint(const Raster& raster) const {
  std::array<QRgb, levels> palette{};
  for (int level = 0; QRgb& colour : palette) colour = colour_at(level++ / (levels - 1.0));
  const QRgb empty =
      units == Units::amount ? QColor(map_of(*this).empty).rgb() : colour_at(units == Units::ratio ? 0 : 0.5);
  const auto along = [this](double value) {
    return logarithmic ? std::log(static_cast<float>(value)) : static_cast<float>(value);
  };
  const float from = along(range.low);
  const float scale = (levels - 1) / (along(range.high) - from);
  QImage image(raster.width(), raster.height(), QImage::Format_RGB32);
  std::ranges::transform(raster.values, reinterpret_cast<QRgb*>(image.bits()), [&](float value) {
    if (std::isnan(value)) return masked_colour;
    if (value == 0 || (logarithmic && value < 0)) return empty;
    const float level = (along(value) - from) * scale;
    return palette[level > 0 ? static_cast<std::size_t>(std::min(level, levels - 1.0F)) : 0];
  });
  return image;
}

}  // namespace hiclens::ui
