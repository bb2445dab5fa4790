#pragma once

// How a project is looked at.

#include <array>
#include <cmath>
#include <cstdint>
#include <set>
#include <vector>

#include "methods/recipe.hpp"
#include "structure/reconstruction.hpp"

namespace hiclens {

/// A square of the genome's map.
struct Locus {
  /// Along the bottom, and down the side. The two differ in a trans view.
  std::string chromosome;
  std::string row_chromosome;
  /// Base pairs: its left and top edges, and its side.
  Bp left = 0;
  Bp top = 0;
  Bp span = 0;
  /// All chromosomes at once. The other fields then hold where the view was before.
  bool whole_genome = false;

  bool operator==(const Locus&) const = default;
};

struct Bookmark {
  std::string name;
  Locus locus;

  bool operator==(const Bookmark&) const = default;
};

/// A cell or group through a method.
struct MapRef {
  static constexpr std::string_view raw = "raw";
  /// The method of the toolbar, with its settings.
  static constexpr std::string_view current = "current";

  /// Not contacts, but the distances in the first structure of the 3D pane.
  static constexpr std::string_view distances = "distances";

  /// Empty: whichever is selected.
  std::string subject;
  bool is_group = false;
  /// One of the three above, or a method's name.
  std::string method{raw};
  /// The share of its contacts that is kept, drawn at random.
  double fraction = 1;

  bool operator==(const MapRef&) const = default;
};

enum class PanelMode : std::uint8_t { single, split, difference, ratio };

struct PanelSpec {
  MapRef first;
  PanelMode mode = PanelMode::single;
  MapRef second;
  /// Empty: it describes itself.
  std::string title;

  bool operator==(const PanelSpec&) const = default;
};

inline constexpr std::size_t most_panels = 6;

/// The ScHiCEDRN article's comparison: a share of the contacts, those enhanced, and all of them.
[[nodiscard]] inline std::vector<PanelSpec> schicedrn_panels(double fraction) {
  return {{.first = {.fraction = fraction},
           .title = "Down-sampled to " + std::to_string(std::lround(100 * fraction)) + "%"},
          {.first = {.method = std::string(MapRef::current), .fraction = fraction}, .title = "Enhanced"},
          {.title = "Original"}};
}

enum class TrackKind : std::uint8_t { insulation, crane, boundary_share, eigenvector, ab_score, coverage };

/// A structure that is read from `file` or, without one, fitted to a cell or group.
struct StructureRef {
  std::filesystem::path file;
  std::string subject;
  bool is_group = false;
  StructurePlan plan;
  /// Only 3DMax takes an enhanced map: a stored prediction, or one made by `recipe`.
  bool enhanced = false;
  Recipe recipe;

  bool operator==(const StructureRef&) const = default;
};

enum class StructureColour : std::uint8_t {
  position,
  chromosome,
  insulation,
  compartment,
  uncertainty,
  track
};

/// A parallel projection of a structure that is centred and fits a sphere of radius 1.
struct Camera {
  std::array<double, 3> focus{};
  std::array<double, 3> towards_viewer{0, 0, 1};
  std::array<double, 3> up{0, 1, 0};
  /// Of the view's shorter side.
  double half_size = 1.05;

  bool operator==(const Camera&) const = default;
};

struct StructureView {
  static constexpr std::size_t most_shown = 2;

  std::vector<StructureRef> shown;
  /// Two structures lie in one view, not side by side.
  bool superposed = false;
  StructureColour colour = StructureColour::position;
  std::filesystem::path colour_track;
  bool beads = false;
  bool lights_view = true;
  /// Chains' names.
  std::set<std::string> hidden;
  /// The share of its depth that is cut off at the front.
  double clipped = 0;
  Camera camera;
  bool in_figure = false;

  bool operator==(const StructureView&) const = default;
};

struct FigureSettings {
  double width_mm = 183;
  double height_mm = 120;
  int dpi = 300;
  double text_pt = 7;
  std::string title;
  bool with_key = true;

  bool operator==(const FigureSettings&) const = default;
};

struct ProjectView {
  /// The selected cell's name or, with `is_group`, the group's.
  std::string subject;
  bool is_group = false;
  Locus locus;
  /// Zero: it follows the zoom.
  Bp resolution = 0;
  Recipe recipe;
  /// A file that holds a prediction shows that, not a new one.
  bool prefer_stored = true;

  std::vector<PanelSpec> panels{{}, {.first = {.method = std::string(MapRef::current)}}};
  bool triangle = false;
  /// Predictions, pools and bulk maps are shown corrected for visibility. `balanced` goes before it.
  bool corrected = true;
  bool balanced = false;
  bool over_expected = false;
  std::string colour_map = "Fall";
  bool log_colours = true;
  bool shared_range = true;
  /// Powers of ten by which the colour scale's top is lowered.
  double contrast = 0;

  std::set<TrackKind> tracks{TrackKind::insulation};
  int insulation_bins = 10;
  bool overlay_insulation = false;
  bool outline_domains = false;
  /// Those that come with the assembly.
  bool show_genes = true;
  /// The one that was last searched for.
  std::string marked_gene;
  std::vector<std::filesystem::path> annotations;
  /// Signs the eigenvector, and is what the A/B score averages. Empty: the assembly's CpG or genes.
  std::filesystem::path gc_file;

  std::vector<Bookmark> bookmarks;
  FigureSettings figure;
  bool mark_structural_zeros = false;
  StructureView structures;

  bool operator==(const ProjectView&) const = default;
};

}  // namespace hiclens
