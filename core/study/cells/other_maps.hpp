#pragma once

// Maps that are opened with the cells but are none: enhanced copies, which would count twice, and bulk maps.

#include <set>

#include "study/cells/subjects.hpp"

namespace hiclens {

/// Those of `added` that are no cells, beside the `open` ones. A bulk map is known only among cells that have
/// been read.
[[nodiscard]] std::set<const SurveyedCell*> other_maps_among(const std::vector<SurveyedCell>& added,
                                                             const std::vector<SubjectPtr>& open);

/// Reads no more than it takes to tell whether all must be read to find a bulk map.
[[nodiscard]] bool may_hold_bulk_map(const std::vector<CellEntry>& cells, const Job& job);

}  // namespace hiclens
