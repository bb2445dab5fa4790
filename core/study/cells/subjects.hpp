#pragma once

#include "study/cells/survey.hpp"
#include "study/maps/map_store.hpp"

namespace hiclens {

[[nodiscard]] SubjectPtr cell_subject(SurveyedCell cell);

/// One pool for each group, in the order of their names. None of the cells is read.
[[nodiscard]] std::vector<SubjectPtr> group_subjects(
    const std::map<std::string, std::vector<SubjectPtr>>& groups, bool match_depth);

[[nodiscard]] SubjectPtr thinned_subject(const Subject& whole, double fraction);

}  // namespace hiclens
