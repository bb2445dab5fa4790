#include "maps/colour_scale.hpp"

#include <array>
#include <cmath>

namespace hiclens::ui {
namespace {

constexpr QRgb empty_colour = qRgb(255, 255, 255);
constexpr QRgb masked_colour = qRgb(222, 224, 228);
constexpr int levels = 256;

}  // namespace

ColourScale ColourScale::fitted(ValueRange typical, bool logarithmic, double contrast) {
  const double high = typical.high / std::pow(10, std::clamp(contrast, -2.0, 2.0));
  return {{logarithmic ? std::min(typical.low, high / 10) : 0, high}, logarithmic};
}

QRgb ColourScale::colour_at(double share) {
  // Its lightness falls steadily, so it also reads in grey and with any colour vision.
  constexpr std::array stops{qRgb(255, 253, 240), qRgb(255, 237, 166), qRgb(254, 193, 94), qRgb(247, 132, 55),
                             qRgb(222, 56, 38),   qRgb(156, 10, 38),   qRgb(52, 0, 22)};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  const auto blend = [&](int (*channel)(QRgb)) {
    return qRound(
        std::lerp(channel(stops[below]), channel(stops[below + 1]), place - static_cast<double>(below)));
  };
  return qRgb(blend(qRed), blend(qGreen), blend(qBlue));
}

QImage ColourScale::paint(const Raster& raster) const {
  static const auto palette = [] {
    std::array<QRgb, levels> colours{};
    for (int level = 0; QRgb& colour : colours) colour = colour_at(level++ / (levels - 1.0));
    return colours;
  }();
  const auto along = [this](double value) {
    return logarithmic ? std::log(static_cast<float>(value)) : static_cast<float>(value);
  };
  const float from = along(range.low);
  const float scale = (levels - 1) / (along(range.high) - from);
  QImage image(raster.width(), raster.height(), QImage::Format_RGB32);
  std::ranges::transform(raster.values, reinterpret_cast<QRgb*>(image.bits()), [&](float value) {
    if (std::isnan(value)) return masked_colour;
    if (value <= 0) return empty_colour;
    return palette[static_cast<std::size_t>(std::clamp((along(value) - from) * scale, 0.0F, levels - 1.0F))];
  });
  return image;
}

}  // namespace hiclens::ui
