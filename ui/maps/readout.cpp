#include "maps/readout.hpp"

#include "common/qt_text.hpp"

namespace hiclens::ui {
namespace {

QString bin_start(const ViewState& view, double position) {
  return to_qt(format_bp(static_cast<Bp>(position) / view.resolution() * view.resolution()));
}

QString name_of(const MapPanel& panel) {
  return panel.feed().source().kind == PanelSource::Kind::raw ? "raw" : "enhanced";
}

QString value_text(double value) {
  return value >= 100 || value == std::floor(value) ? to_qt(format_count(value))
                                                    : QString::number(value, 'g', 3);
}

}  // namespace

QString describe_pixel(const ViewState& view, const MapPanels& panels, double x, double y) {
  QString text =
      QString("%1: %2 × %3").arg(to_qt(view.settings().chromosome), bin_start(view, x), bin_start(view, y));
  const Bp size = view.resolution();
  const Bp distance = size * std::abs((static_cast<Bp>(x) / size) - (static_cast<Bp>(y) / size));
  for (const auto& panel : panels) {
    const auto value = panel->value_at(x, y);
    if (!value) continue;
    const MapTile& tile = *panel->feed().tile();
    text += QString("    %1 %2").arg(name_of(*panel), std::isnan(*value) ? "none (gap)" : value_text(*value));
    if (tile.reach > 0 && !std::isnan(*value) && (distance == 0 || distance >= tile.reach))
      text += " (unchanged)";
    if (tile.raster.stride > 1) text += " (largest nearby)";
  }
  return text;
}

QString describe_insulation(const ViewState& view, const MapPanels& panels, double x) {
  QString text = QString("%1: %2    insulation").arg(to_qt(view.settings().chromosome), bin_start(view, x));
  const auto bin = static_cast<std::size_t>(x / static_cast<double>(view.resolution()));
  for (const auto& panel : panels) {
    const auto& track = panel->feed().track();
    if (!track || bin >= track->insulation.score.size()) continue;
    const double score = track->insulation.score[bin];
    text += QString("    %1 %2")
                .arg(name_of(*panel), std::isnan(score) ? "none" : QString::number(score, 'f', 2));
  }
  return text;
}

QString describe_boundary(const ViewState& view, const Boundary& boundary) {
  return QString(
             "Boundary at %1: %2, strength %3.\nRaw contacts that cross it: %4.\n"
             "One window to the left: %5. One window to the right: %6.")
      .arg(to_qt(view.settings().chromosome), to_qt(format_bp(boundary.bin * view.resolution())),
           QString::number(boundary.strength, 'f', 2), value_text(boundary.raw_across),
           value_text(boundary.raw_left), value_text(boundary.raw_right));
}

}  // namespace hiclens::ui
