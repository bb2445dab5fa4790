#pragma once

#include <map>
#include <memory>

#include "study/cells/survey.hpp"

namespace hiclens {

/// Never returned twice, so it can stand for a thing's contents in caches.
[[nodiscard]] std::uint64_t next_id();

/// A cell or a group, as something to look at.
struct Subject {
  CellEntry entry;
  /// Both are empty until it has been read.
  SourceInfo info;
  ContactSummary summary;
  /// A group's cells.
  std::vector<std::shared_ptr<const Subject>> members;
  /// The share of its contacts that was kept.
  double fraction = 1;
  std::uint64_t id = next_id();

  [[nodiscard]] const std::string& name() const { return entry.name; }
  [[nodiscard]] bool is_read() const { return info.genome != nullptr; }
};

using SubjectPtr = std::shared_ptr<const Subject>;

[[nodiscard]] SubjectPtr cell_subject(SurveyedCell cell);

/// One pool for each group, in the order of their names. None of the cells is read.
[[nodiscard]] std::vector<SubjectPtr> group_subjects(
    const std::map<std::string, std::vector<SubjectPtr>>& groups, bool match_depth, std::uint64_t seed);

[[nodiscard]] SubjectPtr thinned_subject(const Subject& whole, double fraction, std::uint64_t seed);

}  // namespace hiclens
