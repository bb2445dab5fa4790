#include "study/study.hpp"

#include <algorithm>

#include "io/cell_names.hpp"
#include "study/cells/other_maps.hpp"

namespace hiclens {

Study::Study(Project project, std::vector<SurveyedCell> cells) : project_(std::move(project)) {
  for (SurveyedCell& cell : cells) add_cell(std::move(cell));
  follow_changes();
}

std::vector<std::string> Study::cell_names() const {
  std::vector<std::string> names;
  std::ranges::transform(cells_, std::back_inserter(names), &Subject::name);
  return names;
}

int Study::row_of(const std::string& cell) const {
  const auto found = rows_.find(cell);
  return found == rows_.end() ? -1 : static_cast<int>(found->second);
}

CellLabel Study::label_of(const std::string& cell) const {
  const auto found = project_.labels.find(cell);
  return found == project_.labels.end() ? CellLabel() : found->second;
}

SubjectPtr Study::subject(const std::string& name, bool is_group) const {
  if (is_group) return pools_.contains(name) ? pools_.at(name) : nullptr;
  return rows_.contains(name) ? cells_[rows_.at(name)] : nullptr;
}

std::vector<CellEntry> Study::entries_of(const std::vector<std::string>& names) const {
  std::vector<CellEntry> entries;
  for (const std::string& name : names) {
    if (const SubjectPtr cell = subject(name)) entries.push_back(cell->entry);
  }
  return entries;
}

bool Study::passes_filter(const Subject& cell) const {
  const CellFilter& filter = project_.filter;
  const ContactSummary& summary = cell.summary;
  const bool is_deep_enough = summary.contacts >= filter.least_contacts;
  const bool is_too_deep = filter.most_contacts > 0 && summary.contacts > filter.most_contacts;
  const bool lacks_cis = summary.share(summary.cis) < filter.least_cis_share;
  return is_deep_enough && !is_too_deep && !lacks_cis && !filter.names(cell.name());
}

std::vector<std::string> Study::passing(const std::vector<std::string>& names) const {
  std::vector<std::string> passed;
  std::ranges::copy_if(names, std::back_inserter(passed), [this](const std::string& name) {
    const SubjectPtr cell = subject(name);
    return cell && passes_filter(*cell);
  });
  return passed;
}

CohortPtr Study::cohort_of(std::vector<CellEntry> cells) const {
  std::ranges::sort(cells, natural_less, &CellEntry::name);
  std::map<std::string, std::string> labels;
  for (const CellEntry& cell : cells) {
    if (const auto found = project_.labels.find(cell.name); found != project_.labels.end())
      labels[cell.name] = found->second.label;
  }
  const ImportOptions reading = project_.sources.empty() ? ImportOptions() : project_.sources.front().options;
  return std::make_shared<Cohort>(std::move(cells), std::move(labels), reading);
}

std::optional<std::vector<std::string>> Study::cells_called(const std::string& word) const {
  if (rows_.contains(word)) return std::vector{word};
  if (auto members = members_of(word)) return members;
  const std::string name = without_file_suffixes(word);
  return rows_.contains(name) ? std::optional(std::vector{name}) : std::nullopt;
}

std::optional<std::vector<std::string>> Study::members_of(const std::string& group) const {
  const auto find_in = [&](const std::vector<CellGroup>& groups) {
    const auto found = std::ranges::find(groups, group, &CellGroup::name);
    return found == groups.end() ? std::nullopt : std::optional(passing(found->cells));
  };
  const auto members = find_in(project_.groups);
  return members ? members : find_in(groups_by_label());
}

std::vector<CellGroup> Study::groups_by_label() const {
  std::map<std::string, std::vector<std::string>> members;
  for (const SubjectPtr& cell : cells_) members[label_of(cell->name()).label].push_back(cell->name());
  members.erase("");
  std::vector<CellGroup> groups;
  groups.reserve(members.size());
  for (auto& [label, names] : members) groups.push_back({label, std::move(names)});
  return groups;
}

void Study::add_cell(SurveyedCell cell) {
  SubjectPtr added = cell_subject(std::move(cell));
  const auto [place, is_new] = rows_.emplace(added->name(), cells_.size());
  if (is_new) cells_.emplace_back();
  cells_[place->second] = std::move(added);
}

std::string Study::add_cells(const ImportOptions& options, std::vector<SurveyedCell> cells) {
  // By a cell's first file and its name in there.
  std::map<std::pair<std::filesystem::path, std::string>, std::string> known;
  std::set<std::string> taken;
  for (const ProjectSource& source : project_.sources) {
    for (const ProjectCell& cell : source.cells) {
      known[{cell.files.front(), cell.member}] = cell.name;
      taken.insert(lower_case(cell.name));
    }
  }
  std::vector<SubjectPtr> counted = cells_;
  std::erase_if(counted,
                [&](const SubjectPtr& cell) { return project_.filter.only_viewed.contains(cell->name()); });
  const std::set<const SurveyedCell*> others = other_maps_among(cells, counted);

  ProjectSource added{options};
  std::set<std::string> reopened;
  for (SurveyedCell& cell : cells) {
    CellEntry& entry = cell.entry;
    if (const auto same = known.find({entry.file(), entry.member}); same != known.end()) {
      entry.name = same->second;
      reopened.insert(entry.name);
    } else {
      entry.name = unused_name(entry.name, taken);
      if (others.contains(&cell)) project_.filter.only_viewed.insert(entry.name);
    }
    added.cells.push_back({entry.name, entry.files, entry.member});
    add_cell(std::move(cell));
  }
  std::string first = added.cells.front().name;
  for (ProjectSource& source : project_.sources)
    std::erase_if(source.cells, [&](const ProjectCell& cell) { return reopened.contains(cell.name); });
  project_.sources.push_back(std::move(added));
  follow_changes();
  return first;
}

std::vector<ImportProblem> Study::read_cells(const std::vector<std::string>& names, const Job& job) {
  std::set<std::string> unread;
  std::vector<CellEntry> entries;
  for (const std::string& name : names) {
    const SubjectPtr cell = subject(name);
    if (cell && !cell->is_read() && unread.insert(name).second) entries.push_back(cell->entry);
  }
  if (entries.empty()) return {};
  Survey survey = survey_cells(entries, job);
  for (SurveyedCell& cell : survey.cells) {
    unread.erase(cell.entry.name);
    add_cell(std::move(cell));
  }
  remove_cells(unread);
  return survey.problems;
}

void Study::remove_cells(const std::set<std::string>& names) {
  const auto named = [&](const std::string& name) { return names.contains(name); };
  for (ProjectSource& source : project_.sources) {
    std::erase_if(source.cells, [&](const ProjectCell& cell) { return named(cell.name); });
  }
  for (CellGroup& group : project_.groups) std::erase_if(group.cells, named);
  std::erase_if(project_.labels, [&](const auto& label) { return named(label.first); });
  std::erase_if(project_.filter.excluded, named);
  std::erase_if(project_.filter.only_viewed, named);
  std::erase_if(cells_, [&](const SubjectPtr& cell) { return named(cell->name()); });
  rows_.clear();
  for (const SubjectPtr& cell : cells_) rows_.emplace(cell->name(), rows_.size());
  follow_changes();
}

void Study::set_labels(const std::map<std::string, CellLabel>& labels) {
  for (const auto& [cell, label] : labels) project_.labels[cell].update(label);
  follow_changes();
}

void Study::clear_labels() {
  project_.labels.clear();
  follow_cohort();
}

void Study::set_filter(const CellFilter& filter) {
  project_.filter = filter;
  follow_changes();
}

void Study::add_groups(const std::vector<CellGroup>& groups) {
  for (const CellGroup& group : groups) {
    std::erase_if(project_.groups, [&](const CellGroup& other) { return other.name == group.name; });
    project_.groups.push_back(group);
  }
  follow_changes();
}

void Study::remove_group(const std::string& name) {
  std::erase_if(project_.groups, [&](const CellGroup& group) { return group.name == name; });
  follow_changes();
}

void Study::set_match_depth(bool match, std::uint64_t seed) {
  project_.match_depth = match;
  matching_seed_ = seed;
  follow_groups();
}

void Study::record_batch(const SavedBatch& batch) {
  std::erase_if(project_.batches, [&](const SavedBatch& other) { return other.output() == batch.output(); });
  project_.batches.push_back(batch);
}

void Study::keep_results(const std::string& command, const std::vector<SavedResult>& results) {
  std::erase_if(project_.results, [&](const SavedResult& other) { return other.job.command == command; });
  project_.results.insert(project_.results.end(), results.begin(), results.end());
}

void Study::follow_changes() {
  std::erase_if(project_.sources, [](const ProjectSource& source) { return source.cells.empty(); });
  follow_groups();
  follow_cohort();
}

void Study::follow_groups() {
  Pooling wanted{.match_depth = project_.match_depth, .seed = matching_seed_};
  for (const CellGroup& group : project_.groups) {
    std::vector<SubjectPtr> members;
    for (const std::string& name : passing(group.cells)) members.push_back(subject(name));
    std::ranges::sort(members, natural_less, &Subject::name);
    if (!members.empty() && std::ranges::all_of(members, &Subject::is_read))
      wanted.members[group.name] = std::move(members);
  }
  if (wanted == pooled_from_) return;
  pooled_from_ = std::move(wanted);
  pools_.clear();
  for (const SubjectPtr& pool : group_subjects(pooled_from_.members, project_.match_depth, matching_seed_))
    pools_[pool->name()] = pool;
}

void Study::follow_cohort() {
  decltype(cohort_from_) wanted;
  for (const SubjectPtr& cell : cells_) {
    if (passes_filter(*cell)) wanted.emplace_back(cell->id, label_of(cell->name()).label);
  }
  if (cohort_ && wanted == cohort_from_) return;
  cohort_from_ = std::move(wanted);
  cohort_ = cohort_of(entries_of(passing(cell_names())));
}

}  // namespace hiclens
