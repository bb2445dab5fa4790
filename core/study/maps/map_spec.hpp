#pragma once

#include <tuple>
#include <variant>

#include "methods/recipe.hpp"
#include "structure/reconstruction.hpp"
#include "study/cells/cohort.hpp"
#include "study/cells/subjects.hpp"
#include "study/maps/traced_map.hpp"

namespace hiclens {

struct StructureRequest;

// What a map's values can be.

struct RawCounts {
  bool operator==(const RawCounts&) const = default;
};

/// The one that the cell's file holds.
struct StoredPrediction {
  bool operator==(const StoredPrediction&) const = default;
};

struct EnhancedValues {
  Recipe recipe;
  /// Only for a single cell, whole, through a method over many.
  CohortPtr cohort;

  bool operator==(const EnhancedValues&) const = default;
};

struct BeadDistances {
  /// Null if there is no structure.
  std::shared_ptr<const StructureRequest> structure;
  Homologue homologue = Homologue::paternal;

  bool operator==(const BeadDistances&) const = default;
};

/// One map of a cell or a group.
struct MapSpec {
  /// The subject's id, the resolution, the kind of values, the correction, and what else those values depend
  /// on.
  using Key = std::tuple<std::uint64_t, Bp, std::size_t, Correction, Recipe, std::string>;

  SubjectPtr subject;
  Bp resolution = 0;
  std::variant<RawCounts, StoredPrediction, EnhancedValues, BeadDistances> values;
  Correction correction = Correction::none;

  template <typename Kind>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<Kind>(values);
  }
  // Both are null for other values.
  [[nodiscard]] const EnhancedValues* enhanced() const { return std::get_if<EnhancedValues>(&values); }
  [[nodiscard]] const BeadDistances* distances() const { return std::get_if<BeadDistances>(&values); }
  /// The cells that it draws on; null if there are none.
  [[nodiscard]] CohortPtr cohort() const { return enhanced() != nullptr ? enhanced()->cohort : nullptr; }

  [[nodiscard]] bool is_plain() const { return is<RawCounts>() && correction == Correction::none; }
  [[nodiscard]] bool is_balanced() const { return correction == Correction::balancing; }
  [[nodiscard]] MapSpec with(Correction other) const {
    MapSpec changed = *this;
    changed.correction = other;
    return changed;
  }
  [[nodiscard]] Key key() const;
  bool operator==(const MapSpec&) const = default;
};

/// A structure that is read from `file` or, without one, fitted to `source`, whose resolution is not used.
struct StructureRequest {
  std::filesystem::path file;
  MapSpec source;
  StructurePlan plan;
  /// Gives the same structure from a saved project, or null. May be empty.
  std::function<std::shared_ptr<const Reconstruction>()> recall;
  std::uint64_t id = next_id();
};

/// `subject` through `recipe`. A method over many draws on `cohort` or, for a group or a thinned cell, gives
/// way to its fallback.
[[nodiscard]] EnhancedValues enhanced_values(const Subject& subject, const Recipe& recipe,
                                             const CohortPtr& cohort);

}  // namespace hiclens
