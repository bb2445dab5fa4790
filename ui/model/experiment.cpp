#include "model/experiment.hpp"

#include "io/cell_names.hpp"
#include "study/cells/subjects.hpp"
#include "study/project_cells.hpp"

namespace hiclens::ui {
namespace {

constexpr double least_bulk_contacts = 2e6;

}  // namespace

std::vector<std::string> Experiment::cell_names() const {
  std::vector<std::string> names;
  std::ranges::transform(cells_, std::back_inserter(names), &Subject::name);
  return names;
}

int Experiment::row_of(const std::string& cell) const {
  const auto found = index_.find(cell);
  return found == index_.end() ? -1 : static_cast<int>(found->second);
}

CellLabel Experiment::label_of(const std::string& cell) const {
  const auto found = project_.labels.find(cell);
  return found == project_.labels.end() ? CellLabel() : found->second;
}

bool Experiment::passes_filter(const Subject& cell) const {
  return passes(project_.filter, cell.name(), cell.summary);
}

std::vector<std::string> Experiment::passing(const std::vector<std::string>& names) const {
  std::vector<std::string> passed;
  std::ranges::copy_if(names, std::back_inserter(passed), [this](const std::string& name) {
    const SubjectPtr cell = subject(name);
    return cell && passes_filter(*cell);
  });
  return passed;
}

std::vector<CellEntry> Experiment::entries_of(const std::vector<std::string>& names) const {
  std::vector<CellEntry> entries;
  for (const std::string& name : names) {
    if (const SubjectPtr cell = subject(name)) entries.push_back(cell->entry);
  }
  return entries;
}

SubjectPtr Experiment::subject(const std::string& name, bool is_group) const {
  if (is_group) return pools_.contains(name) ? pools_.at(name) : nullptr;
  return index_.contains(name) ? cells_[index_.at(name)] : nullptr;
}

void Experiment::add_cell(SurveyedCell cell) {
  SubjectPtr added = cell_subject(std::move(cell));
  const auto [place, is_new] = index_.emplace(added->name(), cells_.size());
  if (is_new) cells_.emplace_back();
  cells_[place->second] = std::move(added);
}

void Experiment::replace(Project project, std::vector<SurveyedCell> cells) {
  emit replaced();
  emit cells_about_to_change();
  project_ = std::move(project);
  cells_.clear();
  index_.clear();
  for (SurveyedCell& cell : cells) add_cell(std::move(cell));
  emit cells_changed();
  emit annotations_changed();
  finish_change();
}

std::set<const SurveyedCell*> Experiment::only_to_view(const std::vector<SurveyedCell>& cells) const {
  const auto density = [](const ContactSummary& summary) {
    return summary.cis / static_cast<double>(std::max<Bp>(summary.covered_length, 1));
  };
  double deepest = 0;
  std::set<std::string> measured;
  for (const SubjectPtr& cell : cells_) {
    if (project_.filter.only_viewed.contains(cell->name())) continue;
    deepest = std::max(deepest, density(cell->summary));
    // A prediction records the name in the cell's own file, which the list may have changed.
    if (!cell->info.prediction)
      measured.insert({cell->name(), cell->entry.member, cell_name_of(cell->entry.file())});
  }
  measured.erase("");
  std::set<const SurveyedCell*> found;
  for (const SurveyedCell& cell : cells) {
    const bool is_copy = cell.info.prediction && measured.contains(cell.info.prediction->cell);
    const bool is_bulk = cells.size() < cells_.size() && cell.summary.contacts > least_bulk_contacts &&
                         density(cell.summary) > 10 * deepest;
    if (is_copy || is_bulk) found.insert(&cell);
  }
  return found;
}

std::string Experiment::add_cells(const ImportOptions& options, std::vector<SurveyedCell> cells) {
  emit cells_about_to_change();
  std::map<std::pair<std::filesystem::path, std::string>, std::string> known;
  std::set<std::string> taken;
  for (const ProjectSource& source : project_.sources) {
    for (const ProjectCell& cell : source.cells) {
      known[{cell.files.front(), cell.member}] = cell.name;
      taken.insert(lower_case(cell.name));
    }
  }
  const std::set<const SurveyedCell*> strangers = only_to_view(cells);
  ProjectSource added{options};
  std::set<std::string> reopened;
  for (SurveyedCell& cell : cells) {
    CellEntry& entry = cell.entry;
    if (const auto same = known.find({entry.file(), entry.member}); same != known.end()) {
      entry.name = *reopened.insert(same->second).first;
    } else {
      entry.name = unused_name(entry.name, taken);
      if (strangers.contains(&cell)) project_.filter.only_viewed.insert(entry.name);
    }
    added.cells.push_back({entry.name, entry.files, entry.member});
    add_cell(std::move(cell));
  }
  std::string first = added.cells.front().name;
  for (ProjectSource& source : project_.sources) {
    std::erase_if(source.cells, [&](const ProjectCell& cell) { return reopened.contains(cell.name); });
  }
  project_.sources.push_back(std::move(added));
  emit cells_changed();
  finish_change();
  return first;
}

void Experiment::remove_cells(const std::set<std::string>& names) {
  emit cells_about_to_change();
  const auto named = [&](const std::string& name) { return names.contains(name); };
  for (ProjectSource& source : project_.sources) {
    std::erase_if(source.cells, [&](const ProjectCell& cell) { return named(cell.name); });
  }
  for (CellGroup& group : project_.groups) std::erase_if(group.cells, named);
  std::erase_if(project_.labels, [&](const auto& label) { return named(label.first); });
  std::erase_if(project_.filter.excluded, named);
  std::erase_if(project_.filter.only_viewed, named);
  std::erase_if(cells_, [&](const SubjectPtr& cell) { return named(cell->name()); });
  index_.clear();
  for (const SubjectPtr& cell : cells_) index_.emplace(cell->name(), index_.size());
  emit cells_changed();
  finish_change();
}

void Experiment::set_labels(const std::map<std::string, CellLabel>& labels) {
  for (const auto& [cell, label] : labels) project_.labels[cell].update(label);
  emit annotations_changed();
  finish_change();
}

void Experiment::set_filter(const CellFilter& filter) {
  if (filter == project_.filter) return;
  project_.filter = filter;
  emit annotations_changed();
  finish_change();
}

void Experiment::add_groups(const std::vector<CellGroup>& groups) {
  for (const CellGroup& group : groups) {
    std::erase_if(project_.groups, [&](const CellGroup& other) { return other.name == group.name; });
    project_.groups.push_back(group);
  }
  finish_change();
}

void Experiment::remove_group(const std::string& name) {
  std::erase_if(project_.groups, [&](const CellGroup& group) { return group.name == name; });
  finish_change();
}

void Experiment::set_match_depth(bool match) {
  project_.match_depth = match;
  finish_change();
}

void Experiment::record_result(const ProjectResult& result) {
  std::erase_if(project_.results, [&](const ProjectResult& other) { return other.output == result.output; });
  project_.results.push_back(result);
  finish_change();
}

std::vector<CellGroup> Experiment::groups_by_label() const {
  std::map<std::string, std::vector<std::string>> members;
  for (const SubjectPtr& cell : cells_) members[label_of(cell->name()).label].push_back(cell->name());
  members.erase("");
  std::vector<CellGroup> groups;
  groups.reserve(members.size());
  for (auto& [label, names] : members) groups.push_back({label, std::move(names)});
  return groups;
}

void Experiment::finish_change() {
  std::erase_if(project_.sources, [](const ProjectSource& source) { return source.cells.empty(); });
  decltype(pooled_from_) wanted{{}, project_.match_depth};
  for (const CellGroup& group : project_.groups) {
    for (const std::string& name : passing(group.cells))
      wanted.first[group.name].push_back(subject(name, false));
  }
  if (wanted != pooled_from_) {
    pooled_from_ = std::move(wanted);
    pools_.clear();
    for (const SubjectPtr& pool : group_subjects(pooled_from_.first, project_.match_depth))
      pools_[pool->name()] = pool;
  }
  decltype(cohort_from_) members;
  for (const SubjectPtr& cell : cells_) {
    if (passes_filter(*cell))
      members.second[members.first.emplace_back(cell)->name()] = label_of(cell->name()).label;
  }
  if (!cohort_ || members != cohort_from_) {
    cohort_from_ = std::move(members);
    cohort_ = std::make_shared<Cohort>(
        entries_of(passing(cell_names())), cohort_from_.second,
        project_.sources.empty() ? ImportOptions() : project_.sources.front().options);
  }
  emit changed();
}

}  // namespace hiclens::ui
