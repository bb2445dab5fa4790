#include "study/cells/subjects.hpp"

#include "study/cells/derived_cells.hpp"

namespace hiclens {

std::uint64_t next_id() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

SubjectPtr cell_subject(SurveyedCell cell) {
  cell.info.name = cell.entry.name;
  return std::make_shared<Subject>(std::move(cell.entry), std::move(cell.info), cell.summary);
}

std::vector<SubjectPtr> group_subjects(const std::map<std::string, std::vector<SubjectPtr>>& groups,
                                       bool match_depth, std::uint64_t seed) {
  std::vector<Subject> pools;
  std::vector<CellEntry> entries;
  for (const auto& [name, members] : groups) {
    Subject& pool = pools.emplace_back(Subject{.members = members});
    std::vector<CellEntry> cells;
    std::vector<const SourceInfo*> infos;
    for (const SubjectPtr& member : members) {
      cells.push_back(member->entry);
      infos.push_back(&member->info);
      pool.summary.add(member->summary);
    }
    entries.push_back(pooled_cell(name, std::move(cells)));
    try {
      pool.info = describe_pool(name, infos);
    } catch (const UserError&) {
      pool.info = describe_pool(name, {infos.front()});  // reading the pool will say what does not fit
    }
  }
  if (match_depth) entries = depth_matched_cells(entries, seed);
  std::vector<SubjectPtr> subjects;
  for (Subject& pool : pools) {
    pool.entry = std::move(entries[subjects.size()]);
    subjects.push_back(std::make_shared<Subject>(std::move(pool)));
  }
  return subjects;
}

SubjectPtr thinned_subject(const Subject& whole, double fraction, std::uint64_t seed) {
  const auto part =
      std::make_shared<Subject>(thinned_cell(whole.entry, fraction, seed), whole.info, whole.summary);
  for (const SubjectPtr& member : whole.members)
    part->members.push_back(thinned_subject(*member, fraction, seed));
  part->fraction = fraction;
  part->info.prediction.reset();
  part->summary.contacts *= fraction;
  part->summary.cis *= fraction;
  return part;
}

}  // namespace hiclens
