#include "common/theme.hpp"

#include <QApplication>
#include <QPalette>
#include <QSettings>
#include <QStyle>

#include <array>

namespace hiclens::ui {
namespace {

constexpr auto theme_key = "theme";

QPalette palette_of(Theme theme) {
  const bool dark = theme == Theme::dark;
  QPalette palette(dark ? QColor(58, 60, 64) : QColor(239, 239, 239),
                   dark ? QColor(45, 47, 51) : QColor(239, 239, 239));
  const QColor text = dark ? QColor(228, 228, 230) : QColor(Qt::black);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, text);
    palette.setColor(QPalette::Disabled, role, QColor(140, 140, 140));
  }
  palette.setColor(QPalette::Base, dark ? QColor(30, 31, 34) : QColor(Qt::white));
  palette.setColor(QPalette::AlternateBase, dark ? QColor(38, 40, 44) : QColor(247, 247, 247));
  palette.setColor(QPalette::PlaceholderText, QColor(140, 140, 140));
  palette.setColor(QPalette::Highlight, QColor(48, 120, 190));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Link, dark ? QColor(120, 180, 250) : QColor(20, 80, 180));
  return palette;
}

}  // namespace

Theme saved_theme() { return static_cast<Theme>(std::clamp(QSettings().value(theme_key).toInt(), 0, 2)); }

void apply_theme(Theme theme) {
  QSettings().setValue(theme_key, static_cast<int>(theme));
  QApplication::setPalette(theme == Theme::system ? QPalette() : palette_of(theme));
}

Inks Inks::of(const QPalette& palette) {
  if (palette.color(QPalette::Base).lightness() > 128) return {};
  return {palette.color(QPalette::Base),
          {228, 228, 230},
          {170, 170, 175},
          {170, 170, 175},
          {80, 82, 88},
          {120, 175, 245},
          {70, 205, 180}};
}

QColor Inks::series(std::size_t index) {
  constexpr std::array colours{qRgb(0, 114, 178),   qRgb(213, 94, 0),  qRgb(0, 158, 115),
                               qRgb(204, 121, 167), qRgb(230, 159, 0), qRgb(86, 180, 233)};
  if (index < colours.size()) return colours.at(index);
  // Steps of the golden angle, at three depths.
  return QColor::fromHsv(static_cast<int>(index * 137 % 360), std::array{200, 120, 230}.at(index % 3),
                         std::array{140, 215, 190}.at(index % 3));
}

}  // namespace hiclens::ui
