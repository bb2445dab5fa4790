#include "model/experiment.hpp"

namespace hiclens::ui {

void Experiment::replace(Study study) {
  emit cells_about_to_change();
  static_cast<Study&>(*this) = std::move(study);
  emit cells_changed();
  emit replaced();
  emit annotations_changed();
  emit changed();
}

std::string Experiment::add_cells(const ImportOptions& options, std::vector<SurveyedCell> cells) {
  emit cells_about_to_change();
  std::string first = Study::add_cells(options, std::move(cells));
  emit cells_changed();
  emit changed();
  return first;
}

void Experiment::remove_cells(const std::set<std::string>& names) {
  emit cells_about_to_change();
  Study::remove_cells(names);
  emit cells_changed();
  emit changed();
}

void Experiment::set_labels(const std::map<std::string, CellLabel>& labels) {
  Study::set_labels(labels);
  emit annotations_changed();
  emit changed();
}

void Experiment::set_filter(const CellFilter& filter) {
  if (filter == project().filter) return;
  Study::set_filter(filter);
  emit annotations_changed();
  emit changed();
}

void Experiment::add_groups(const std::vector<CellGroup>& groups) {
  Study::add_groups(groups);
  emit changed();
}

void Experiment::remove_group(const std::string& name) {
  Study::remove_group(name);
  emit changed();
}

void Experiment::set_match_depth(bool match) {
  Study::set_match_depth(match);
  emit changed();
}

void Experiment::record_batch(const SavedBatch& batch) {
  Study::record_batch(batch);
  emit changed();
}

void Experiment::keep_results(const std::string& command, const std::vector<SavedResult>& results) {
  const std::vector<SavedResult> before = project().results;
  Study::keep_results(command, results);
  if (!std::ranges::is_permutation(before, project().results)) emit changed();
}

}  // namespace hiclens::ui
