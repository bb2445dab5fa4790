#pragma once

#include "analysis/pile_up.hpp"
#include "numerics/statistics.hpp"
#include "study/maps/map_store.hpp"
#include "study/tracks/cell_boundaries.hpp"

namespace hiclens {

struct ComparisonRequest {
  std::array<SubjectPtr, 2> groups;
  std::string chromosome;
  Bp resolution = 0;
  /// Each cell is enhanced with it before its insulation is scored. Empty: raw counts.
  std::optional<Recipe> recipe;
  BinCount window = 10;
  /// Both may be empty.
  std::filesystem::path gc_file;
  std::filesystem::path sites_file;
  std::uint64_t seed = 0;
};

/// The means around some sites.
struct PiledSites {
  int places = 0;
  /// Observed over expected: a square of PileUp::side, row by row.
  std::vector<float> enrichment;
  std::vector<double> insulation;

  [[nodiscard]] Raster picture() const {
    return {.rows = {0, PileUp::side}, .columns = {0, PileUp::side}, .values = enrichment};
  }
};

struct ComparedGroup {
  std::string name;
  std::vector<std::string> cells;
  /// Cells shallower than the common depth.
  std::vector<std::string> left_out;
  /// Bin by bin, over cells.
  std::vector<Interval> insulation;
  std::vector<Interval> compartments;
  /// For each cell, at each of the comparison's boundaries.
  std::vector<std::vector<Call>> calls;
  /// Over the whole genome, on the sum of the cells' raw counts, corrected for coverage.
  PiledSites pile_up;
};

struct Comparison {
  Chromosome chromosome;
  Bp resolution = 0;
  Bp compartment_resolution = 0;
  BinCount window = 0;
  /// Every cell was thinned to this many off-diagonal contacts.
  double depth = 0;
  /// What the A/B score averages. Empty without a guide for this chromosome: then the eigenvector of all the
  /// cells.
  std::string guide;
  /// Those of all the cells summed.
  std::vector<LocalBin> boundaries;
  std::array<ComparedGroup, 2> groups;

  /// What was done, in a few sentences.
  [[nodiscard]] std::string describe() const;
};

/// Cells are thinned to one depth first, since depth alone changes every one of these figures. It
/// is that which nine cells in ten of each group reach.
[[nodiscard]] Comparison compare_groups(MapStore& store, const ComparisonRequest& request, const Job& job);

/// A row for each cell and a column for each boundary: 1, 0, or NA with too few contacts.
void write_boundary_table(const std::filesystem::path& file, const Comparison& comparison);
/// A row for each group and pixel, by its offsets from the sites.
void write_pile_ups(const std::filesystem::path& file, const Comparison& comparison);
/// Each group's means and intervals, bin by bin.
void write_comparison_tracks(const std::filesystem::path& file, const Comparison& comparison);

}  // namespace hiclens
