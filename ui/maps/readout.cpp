#include "maps/readout.hpp"

#include "common/qt_text.hpp"

namespace hiclens::ui {
namespace {

QString bin_start(const ViewState& view, double coordinate, bool down, bool named) {
  const auto [chromosome, position] = view.place_at(coordinate, down);
  return (named ? to_qt(view.genome()[chromosome].name) + ": " : "") +
         to_qt(format_bp(position / view.resolution() * view.resolution()));
}

/// "raw" or "enhanced" while that tells the panels apart, otherwise the panel's number.
QString name_of(const MapPanels& panels, std::size_t index) {
  const auto word = [](const std::unique_ptr<MapPanel>& panel) -> QString {
    const PanelContent& content = panel->feed().content();
    if (content.mode != PanelMode::single)
      return std::array{"", "split", "difference", "ratio"}.at(static_cast<std::size_t>(content.mode));
    if (content.first.is<BeadDistances>()) return "distance";
    return content.first.is<RawCounts>() ? "raw" : "enhanced";
  };
  const bool distinct = std::ranges::all_of(
      panels, [&](const auto& panel) { return std::ranges::count(panels, word(panel), word) == 1; });
  return distinct ? word(panels[index]) : QString("[%1]").arg(index + 1);
}

QString value_text(double value) {
  if (std::isnan(value)) return "none";
  return std::abs(value) >= 100 || value == std::floor(value) ? to_qt(format_count(value))
                                                              : QString::number(value, 'g', 3);
}

}  // namespace

QString describe_pixel(const ViewState& view, const MapPanels& panels, double x, double y) {
  QString text = bin_start(view, x, false, true) + " × " + bin_start(view, y, true, !view.is_cis());
  const Bp size = view.resolution();
  const Bp distance = size * std::abs((static_cast<Bp>(x) / size) - (static_cast<Bp>(y) / size));
  const bool cis = view.place_at(x, false).first == view.place_at(y, true).first;
  bool pooled = false;
  for (std::size_t index = 0; index < panels.size(); ++index) {
    const auto value = panels[index]->value_at(x, y);
    if (!value) continue;
    const PanelPicture& picture = panels[index]->feed().tile()->picture;
    text += QString("    %1 %2").arg(name_of(panels, index), value_text(*value));
    const bool carried =
        picture.reach > 0 && ((!cis && !picture.covers_trans) || distance == 0 || distance >= picture.reach);
    if (carried && !std::isnan(*value) && panels[index]->feed().content().mode == PanelMode::single)
      text += " (not enhanced)";
    pooled = pooled || picture.raster.stride > 1;
  }
  return pooled ? text + "    (several bins share this point)" : text;
}

QString describe_row(const ViewState& view, const MapPanels& panels, std::size_t row, double x) {
  QString text = bin_start(view, x, false, true) + "    " + panels.front()->rows()[row].label;
  for (std::size_t index = 0; index < panels.size() && row < panels[index]->tracks().size(); ++index) {
    const Track* track = panels[index]->tracks()[row]->feed().track();
    if (track == nullptr) continue;
    const auto bin = static_cast<std::size_t>(x / static_cast<double>(track->resolution));
    if (bin < track->values.size())
      text += QString("    %1 %2").arg(name_of(panels, index), value_text(track->values[bin]));
  }
  return text;
}

QString describe_boundary(const ViewState& view, const Boundary& boundary) {
  return QString(
             "Boundary at %1: %2, strength %3.\nRaw contacts that cross it: %4.\n"
             "One window to the left: %5. One window to the right: %6.")
      .arg(to_qt(view.locus().chromosome), to_qt(format_bp(boundary.bin.start(view.resolution()))),
           QString::number(boundary.strength, 'f', 2), value_text(boundary.raw_across),
           value_text(boundary.raw_left), value_text(boundary.raw_right));
}

}  // namespace hiclens::ui
