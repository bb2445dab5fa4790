#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "genome/annotation.hpp"
#include "model/view_state.hpp"
#include "plot/legend.hpp"

namespace hiclens::ui {

/// A structure as it is shown: centred, within a sphere of radius 1, and without its hidden chains.
struct Shape {
  QString title;
  Structure structure;
  std::vector<QRgb> colours;
  /// Between neighbouring beads.
  float spacing = 1;
};

struct Scene {
  std::vector<Shape> shapes;
  /// Two shapes share one view.
  bool superposed = false;
  bool beads = false;
  Legend legend;
  /// What a reader must know, and all the chains' names, hidden or not.
  QString report;
  std::vector<std::string> chains;

  [[nodiscard]] int views() const { return superposed ? 1 : std::max(static_cast<int>(shapes.size()), 1); }
  [[nodiscard]] QString title_of(int view) const {
    return superposed ? shapes[0].title + " and " + shapes[1].title : shapes[view].title;
  }
};

/// All that decides a scene.
struct SceneOrder {
  StructureRequests requests;
  /// With its camera, clipping and lighting at their defaults.
  StructureView settings;
  /// Whose insulation or compartments colour a structure that has no cell, with the toolbar's method.
  MapSpec source;
  int insulation_bins = 10;
  std::filesystem::path gc_file;
  /// A download can bring the colours that were missing.
  AssemblyAnnotation annotation;

  [[nodiscard]] static SceneOrder of(const ViewState& view);
  bool operator==(const SceneOrder&) const = default;
};

[[nodiscard]] Scene make_scene(MapStore& store, const SceneOrder& order, const Job& job);
/// A fit that is under way.
[[nodiscard]] Scene preview_scene(Structure structure);

/// An unbroken stretch of chain, smoothed, or for beads each bead alone.
struct Strand {
  std::vector<Point> points;
  std::vector<QRgb> colours;
};
/// `steps` points for each bead. Of all beads, or with `only` of those that it marks.
[[nodiscard]] std::vector<Strand> strands_of(const Shape& shape, int steps,
                                             const std::vector<bool>& only = {});

/// Regions by their chromosomes' names.
using LitRegions = std::vector<std::pair<std::string, Span>>;
/// Those on the maps' axes; none in the whole-genome view or if lighting is off.
[[nodiscard]] LitRegions lit_regions(const ViewState& view);
/// Marks the beads in them. Empty if that is none or all.
[[nodiscard]] std::vector<bool> lit_beads(const Shape& shape, const LitRegions& regions);

/// What is lit would be buried in it, and is drawn in front.
[[nodiscard]] inline bool is_crowded(const Shape& shape) { return shape.structure.size() > 3000; }

/// Radii in bead spacings, and the colour of the rim around what is lit.
[[nodiscard]] inline float body_radius(bool beads) { return beads ? 0.45F : 0.2F; }
[[nodiscard]] inline float lit_radius(bool beads) { return beads ? 0.55F : 0.4F; }
inline constexpr float rim_width = 0.16F;
/// Of the two loci of the pixel under the mouse.
inline constexpr QRgb marker_colour = qRgb(255, 60, 0);
inline constexpr QRgb rim_colour = qRgb(255, 64, 160);

}  // namespace hiclens::ui
