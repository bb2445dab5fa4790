#include "tasks/project_cells.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

bool is_missing(const fs::path& file) {
  std::error_code unknown;
  return !fs::exists(file, unknown);
}

std::vector<CellEntry> find_again(const ProjectSource& source, std::vector<ImportProblem>& problems,
                                  const Job& job) {
  std::set<std::string> files;
  for (const ProjectCell& cell : source.cells) files.insert(cell.files.begin(), cell.files.end());
  Catalog catalog = find_cells({files.begin(), files.end()}, source.options, job);
  std::map<std::pair<fs::path, std::string>, const CellEntry*> found;
  for (const CellEntry& entry : catalog.cells) found[{std::ranges::min(entry.files), entry.member}] = &entry;
  std::set<fs::path> failed;
  for (const ImportProblem& problem : catalog.problems) failed.insert(problem.file);
  problems.insert(problems.end(), catalog.problems.begin(), catalog.problems.end());

  std::vector<CellEntry> cells;
  for (const ProjectCell& cell : source.cells) {
    // A cell that lacks one of its files would look whole, so it waits for all of them.
    if (std::ranges::any_of(cell.files, [&](const fs::path& file) { return failed.contains(file); }))
      continue;
    const auto entry = found.find({std::ranges::min(cell.files), cell.member});
    if (entry == found.end()) {
      problems.push_back(
          {cell.files.front(), about_file(cell.files.front(), "it no longer holds the cell " + cell.name,
                                          "Put the earlier file back, or open this one anew")});
    } else {
      cells.emplace_back(*entry->second).name = cell.name;
    }
  }
  return cells;
}

Catalog find_again(const Project& project, const Job& job) {
  Catalog catalog;
  for (const ProjectSource& source : project.sources)
    std::ranges::move(find_again(source, catalog.problems, job.quiet()), std::back_inserter(catalog.cells));
  return catalog;
}

}  // namespace

std::vector<fs::path> missing_inputs(const Project& project) {
  std::vector<fs::path> missing;
  std::set<fs::path> seen;
  std::ranges::copy_if(project.inputs(), std::back_inserter(missing),
                       [&](const fs::path& file) { return seen.insert(file).second && is_missing(file); });
  return missing;
}

void relocate(Project& project, const fs::path& lost, const fs::path& found) {
  std::vector<std::pair<fs::path, fs::path>> moves{{lost.parent_path(), found.parent_path()}};
  while (moves.back().first.has_filename() &&
         moves.back().first.filename() == moves.back().second.filename()) {
    moves.emplace_back(moves.back().first.parent_path(), moves.back().second.parent_path());
  }
  project.for_each_path([&](fs::path& file) {
    if (file == lost) file = found;
    for (const auto& [from, to] : moves) {
      const fs::path moved = (to / file.lexically_relative(from)).lexically_normal();
      if (is_missing(file) && !is_missing(moved)) file = moved;
    }
  });
}

bool passes(const CellFilter& filter, const std::string& name, const ContactSummary& summary) {
  return summary.contacts >= filter.least_contacts &&
         (filter.most_contacts == 0 || summary.contacts <= filter.most_contacts) &&
         summary.share(summary.cis) >= filter.least_cis_share && !filter.names(name);
}

Catalog passing_cells(const Project& project, const Job& job) {
  if (project.filter ==
      CellFilter{.excluded = project.filter.excluded, .only_viewed = project.filter.only_viewed}) {
    Catalog catalog = find_again(project, job);
    std::erase_if(catalog.cells, [&](const CellEntry& cell) { return project.filter.names(cell.name); });
    return catalog;
  }
  Survey survey = survey_project(project, job);
  Catalog catalog{.problems = std::move(survey.problems)};
  for (const SurveyedCell& cell : survey.cells) {
    if (passes(project.filter, cell.entry.name, cell.summary)) catalog.cells.push_back(cell.entry);
  }
  return catalog;
}

Survey survey_project(const Project& project, const Job& job) {
  const Catalog catalog = find_again(project, job);
  Survey survey = survey_cells(catalog.cells, job);
  survey.problems.insert(survey.problems.begin(), catalog.problems.begin(), catalog.problems.end());
  return survey;
}

}  // namespace hiclens
