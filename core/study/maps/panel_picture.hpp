#pragma once

#include "study/maps/map_store.hpp"

namespace hiclens {

/// One or two maps, as a panel combines them.
struct PanelContent {
  /// What its numbers are. Panels of one kind can share a colour scale.
  enum class Units : std::uint8_t { amount, ratio, difference, distance };

  PanelMode mode = PanelMode::single;
  MapSpec first;
  /// Only if the mode is not `single`. The deeper of the two is scaled to the other's depth.
  MapSpec second;
  bool over_expected = false;
  bool marks_zeros = false;

  [[nodiscard]] Units units() const {
    if (first.is<BeadDistances>()) return Units::distance;
    if (mode == PanelMode::difference) return Units::difference;
    return mode == PanelMode::ratio || over_expected ? Units::ratio : Units::amount;
  }
  bool operator==(const PanelContent&) const = default;
};

/// A rectangle of the map, on the genome of the view. Panels find its chromosomes in their own.
struct MapWindow {
  static constexpr int whole_genome = -1;

  GenomePtr genome;
  int row_chromosome = 0;
  int column_chromosome = 0;
  /// Counted from the chromosomes' starts.
  BinRange rows;
  BinRange columns;
  BinCount stride = 1;
};

struct PanelPicture {
  /// On the window's bins.
  Raster raster;
  /// Base pairs from the diagonal at which predictions end; 0 without any.
  Bp reach = 0;
  /// Where a prediction was computed; empty without one.
  std::string device;
  /// Trans pixels are predicted too.
  bool covers_trans = false;
  /// If they were asked for and the method calls any: the chance that each zero is structural.
  std::optional<Raster> structural;
  bool calls_are_reliable = false;
  /// A diploid structure's distances: the paternal copy above the diagonal, and the maternal below.
  bool splits_homologues = false;
};

[[nodiscard]] PanelPicture draw_panel(MapStore& store, const PanelContent& content, const MapWindow& window,
                                      const Job& job);

/// For each panel, a number that it shares with those that one colour range suits: of the same units and, for
/// contacts, of about the same depth. A pool would saturate the range of a cell.
[[nodiscard]] std::vector<int> colour_range_groups(const std::vector<PanelContent>& panels);

/// The values that its colours should span. It does not depend on the window's rows and columns.
[[nodiscard]] ValueRange panel_range(MapStore& store, const PanelContent& content, const MapWindow& window,
                                     const Job& job);

/// `source`'s number for a chromosome of the view. Refuses another assembly, or one that lacks it.
[[nodiscard]] int chromosome_in(const SourceInfo& source, const Genome& view, int chromosome);

}  // namespace hiclens
