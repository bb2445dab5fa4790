#include "study/tracks/track_methods.hpp"

#include <format>

#include "analysis/boundary_threshold.hpp"
#include "analysis/crane.hpp"
#include "study/tracks/boundaries.hpp"
#include "study/tracks/cell_boundaries.hpp"

namespace hiclens {
namespace {

std::string insulation_methods(const TrackMethods& used) {
  return std::format(
      "Insulation is cooltools' log2 diamond score with a window of {}, ignoring {} diagonals, on the map "
      "corrected for coverage. TAD boundaries are minima whose prominence passes Li's threshold (in enhanced "
      "maps, Otsu's) and a {:g}% false discovery rate against a sample of the map, shuffled along its "
      "diagonals with each bin's coverage kept and processed alike{}; in enhanced maps, the raw contacts had "
      "to dip there too.",
      format_bp(used.window), ignored_diagonals, 100 * boundary_false_discovery_rate,
      used.draws_on_other_cells
          ? " (for methods over many cells, through Lens in place of Pooled and otherwise left raw)"
          : "");
}

std::string ab_score_methods(const std::string& guide) {
  return guide.empty()
             ? ""
             : "The A/B score is the contact-weighted mean of " + guide + " over each bin's cis partners.";
}

std::string eigenvector_methods(const std::string& guide) {
  const std::string start =
      "Compartments are the leading eigenvector of observed over expected or, in a shallow map, of the "
      "difference of their roots, at the resolution noted in the panel, signed by ";
  if (guide.empty()) return start + "the share of near contacts.";
  return start + guide +
         ". In a shallow map, or where a later eigenvector follows that better, the first three were blended "
         "to follow it. Maps with too few contacts for one show the A/B score. " +
         ab_score_methods(guide);
}

}  // namespace

std::string methods_text(TrackKind kind, const TrackMethods& used) {
  switch (kind) {
    case TrackKind::insulation:
      return insulation_methods(used);
    case TrackKind::crane:
      return std::format(
          "Insulation after Crane et al. (2015) used a square of {} and a least boundary strength of {}.",
          format_bp(used.window), least_crane_strength);
    case TrackKind::boundary_share:
      return std::format(
          "The share of cells with a TAD boundary within one bin (window {}) counts only cells with at least "
          "{} raw contacts across the flanks; cells were not matched in depth for it.",
          format_bp(used.window), least_flanking_contacts);
    case TrackKind::eigenvector:
      return eigenvector_methods(used.guide);
    case TrackKind::ab_score:
      return ab_score_methods(used.guide);
    case TrackKind::coverage:
      return "Coverage is raw contact ends per bin.";
  }
  return {};
}

}  // namespace hiclens
