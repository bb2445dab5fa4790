// Which cells a command works on.

#include <algorithm>
#include <format>
#include <set>

#include "base/files.hpp"
#include "io/cell_names.hpp"
#include "io/sheets/label_sheet.hpp"
#include "session.hpp"
#include "study/cells/subjects.hpp"
#include "study/project_cells.hpp"

namespace hiclens::cli {

std::vector<CellEntry> Session::cells(const std::vector<std::string>& from) {
  const bool is_project = from.size() == 1 && lower_case(from.front()).ends_with(project_suffix);
  Catalog catalog = is_project ? open_project(from.front()) : find_cells(from, import_, job("Reading"));
  if (catalog.cells.empty()) {
    const auto fault = std::ranges::find(catalog.problems, false, &ImportProblem::is_other_file);
    (fault != catalog.problems.end() ? *fault : catalog.problems.front()).rethrow();
  }
  report(catalog.problems);
  for (const std::string& note : catalog.notes) say(note);
  if (catalog.library.proposed_cut > 0 && import_.barcodes == BarcodeChoice())
    say("--min-contacts or --barcodes chooses others.");
  possible_sheets_ = catalog.possible_sheets();
  if (!labels_file_.empty()) apply_labels(catalog.cells);
  all_cells_ = catalog.cells;
  protect_cells(output);
  if (!chosen_cells_.empty()) keep_chosen(catalog.cells);
  if (!shard_.empty()) keep_shard(catalog.cells);
  return std::move(catalog.cells);
}

Catalog Session::open_project(const std::filesystem::path& file) {
  const Project project = read_project(file);
  require_not_inputs({output}, {file});
  require_not_inputs({output}, project.inputs());
  labels_ = project.labels;
  groups_ = project.groups;
  matches_depth_ = project.match_depth;
  saved_recipe_ = project.view.recipe;
  Catalog catalog = passing_cells(project, job("Reading"));
  if (catalog.cells.empty() && catalog.problems.empty())
    refuse_file(file, "it has no cell that passes its filters",
                "Open it in the window, and add cells or reset the filters");
  import_ = project.sources.front().options;
  return catalog;
}

void Session::keep_shard(std::vector<CellEntry>& cells) const {
  const auto count = std::ssize(cells);
  if (shard_.size() != 2 || shard_[0] < 1 || shard_[0] > shard_[1] || shard_[1] > count)
    throw UserError(std::format("--shard takes I/N, with I from 1 to N, and N up to the {} cells.", count));
  cells = {cells.begin() + (count * (shard_[0] - 1) / shard_[1]),
           cells.begin() + (count * shard_[0] / shard_[1])};
}

CellEntry Session::one_cell(const std::vector<std::string>& from, const std::string& purpose) {
  std::vector<CellEntry> found = cells(from);
  if (found.size() != 1) {
    refuse_file(from.front(), std::format("it holds {} cells, and {} takes one map", found.size(), purpose),
                "Pick one with --cells, or sum them with “convert --pool”");
  }
  return std::move(found.front());
}

void Session::apply_labels(const std::vector<CellEntry>& cells) {
  const std::vector<std::string> names = names_of(cells);
  const LabelSheet sheet = read_label_sheet(labels_file_, names);
  LabelColumns columns = likely_columns(sheet, names);
  if (!name_column_.empty()) columns.name = sheet.find_column(name_column_);
  if (!label_column_.empty()) columns.label = sheet.find_column(label_column_);
  if (!batch_column_.empty()) columns.batch = sheet.find_column(batch_column_);
  LabelJoin join = join_labels(sheet, columns, names);
  say(std::format("Labels from “{}”: {}", columns.label >= 0 ? sheet.columns[columns.label] : "no column",
                  join.describe()));
  say(sheet.note.empty() ? std::format("The cells' names were taken from “{}”.", sheet.columns[columns.name])
                         : sheet.note);
  labels_ = std::move(join.labels);
}

void Session::offer_label_sheet() {
  if (!labels_.empty()) return;
  const std::filesystem::path sheet = find_label_sheet(possible_sheets_, names_of(all_cells_));
  if (!sheet.empty())
    say(std::format("{} has labels for these cells. Give it to --labels to use them.", sheet.string()));
}

void Session::keep_chosen(std::vector<CellEntry>& cells) const {
  std::set<std::string> unused(chosen_cells_.begin(), chosen_cells_.end());
  const std::vector<std::string> names = names_of(cells);
  std::set<std::string> members;
  for (const CellGroup& group : groups_) {
    if (unused.erase(group.name) > 0) members.insert(group.cells.begin(), group.cells.end());
  }
  const std::set<std::string> words = unused;
  std::erase_if(cells, [&](const CellEntry& cell) {
    const auto label = labels_.find(cell.name);
    bool chosen = members.contains(cell.name);
    for (const std::string& word : words) {
      if (word == cell.name || without_file_suffixes(word) == cell.name ||
          (label != labels_.end() && word == label->second.label)) {
        chosen = true;
        unused.erase(word);
      }
    }
    return !chosen;
  });
  if (!unused.empty()) {
    throw UserError(std::format("--cells: no cell has the name or label “{}”. The cells are {}.",
                                *unused.begin(), listed(names, 5)));
  }
  if (cells.empty()) throw UserError("--cells: no cell of that group passes the project's filters.");
}

std::vector<SubjectPtr> Session::subjects(const std::vector<CellEntry>& entries) {
  Survey survey = survey_cells(entries, job("Reading"));
  if (survey.cells.empty()) survey.problems.front().rethrow();
  report(survey.problems);
  std::vector<SubjectPtr> found;
  found.reserve(survey.cells.size());
  for (SurveyedCell& cell : survey.cells) found.push_back(cell_subject(std::move(cell)));
  return found;
}

std::vector<SubjectPtr> Session::groups(const std::vector<std::string>& names) {
  std::map<std::string, SubjectPtr> open;
  for (const SubjectPtr& cell : subjects(cells())) open[cell->name()] = cell;
  std::vector<CellGroup> all = groups_;
  for (const std::string& name : names) {
    if (std::ranges::count(all, name, &CellGroup::name) > 0) continue;
    all.push_back({name});
    for (const auto& [cell, label] : labels_) {
      if (label.label == name) all.back().cells.push_back(cell);
    }
  }
  std::map<std::string, std::vector<SubjectPtr>> members;
  for (const CellGroup& group : all) {
    for (const std::string& cell : group.cells) {
      if (open.contains(cell)) members[group.name].push_back(open[cell]);
    }
  }
  const std::vector<SubjectPtr> pools = group_subjects(members, matches_depth_);
  std::vector<SubjectPtr> found;
  for (const std::string& name : names) {
    const auto pool = std::ranges::find(pools, name, &Subject::name);
    if (pool == pools.end())
      throw UserError(std::format(
          "No cell is in a group, or has a label, called “{}”. Give a project, or --labels.", name));
    found.push_back(*pool);
  }
  return found;
}

}  // namespace hiclens::cli
