#include "study/project_cells.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;

bool is_missing(const fs::path& file) {
  std::error_code unknown;
  return !fs::exists(file, unknown);
}

/// The cells of a project that lie in the same files.
struct StoredTogether {
  const ImportOptions* options = nullptr;
  std::vector<const ProjectCell*> cells;
  std::map<std::string, CellEntry> by_member;
  std::vector<ImportProblem> problems;

  /// The project says which files are a cell and whether it is one of many, whatever the reader would make of
  /// them now.
  void read(const Job& job) {
    ImportOptions own = *options;
    if (cells.front()->member.empty()) own.cell_columns = {std::string(no_cell_column)};
    Catalog found = cells_in(cells.front()->files, own, job);
    const auto is_found = [&](const ProjectCell* cell) { return by_member.contains(cell->member); };
    for (CellEntry& entry : found.cells) by_member[entry.member] = std::move(entry);
    problems = std::move(found.problems);
    if (!problems.empty() || !own.cell_columns.empty() || std::ranges::all_of(cells, is_found)) return;
    // Projects that do not record the cells' columns told cells apart by the first of these alone.
    for (const char* heading : {"cell_name", "cell", "cell_id", "barcode"}) {
      own.cell_columns = {heading};
      const Catalog by_one_column = cells_in(cells.front()->files, own, job);
      for (const CellEntry& entry : by_one_column.cells) by_member.emplace(entry.member, entry);
      if (by_one_column.problems.empty()) return;
    }
  }
};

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

Catalog find_project_cells(const Project& project, const Job& job) {
  std::vector<StoredTogether> groups;
  std::vector<std::pair<const ProjectCell*, std::size_t>> cells;
  for (const ProjectSource& source : project.sources) {
    std::map<std::vector<fs::path>, std::size_t> places;
    for (const ProjectCell& cell : source.cells) {
      const auto [place, is_new] = places.emplace(cell.files, groups.size());
      if (is_new) groups.push_back({.options = &source.options});
      groups[place->second].cells.push_back(&cell);
      cells.emplace_back(&cell, place->second);
    }
  }
  job.quiet().for_each(groups.size(), [&](std::size_t at) { groups[at].read(job.quiet()); });

  Catalog catalog;
  for (const StoredTogether& group : groups)
    std::ranges::copy(group.problems, std::back_inserter(catalog.problems));
  for (const auto& [cell, place] : cells) {
    const StoredTogether& group = groups[place];
    if (const auto entry = group.by_member.find(cell->member); entry != group.by_member.end()) {
      catalog.cells.emplace_back(entry->second).name = cell->name;
    } else if (group.problems.empty()) {
      catalog.problems.push_back(
          {cell->files.front(), about_file(cell->files.front(), "it no longer holds the cell " + cell->name,
                                           "Put the earlier file back, or open this one anew")});
    }
  }
  return catalog;
}

Survey survey_project(const Project& project, const Job& job) {
  const Catalog catalog = find_project_cells(project, job);
  Survey survey = survey_cells(catalog.cells, job);
  survey.problems.insert(survey.problems.begin(), catalog.problems.begin(), catalog.problems.end());
  return survey;
}

}  // namespace hiclens
