#pragma once

// A project is JSON that holds references and choices, never contacts. docs/formats.md lists its fields.

#include <functional>
#include <map>
#include <set>

#include "io/import_options.hpp"
#include "io/sheets/label_sheet.hpp"
#include "study/project/project_view.hpp"

namespace hiclens {

struct ProjectCell {
  std::string name;
  std::vector<std::filesystem::path> files;
  std::string member;

  bool operator==(const ProjectCell&) const = default;
};

/// Cells that were opened together.
struct ProjectSource {
  ImportOptions options;
  std::vector<ProjectCell> cells;

  bool operator==(const ProjectSource&) const = default;
};

struct CellGroup {
  std::string name;
  std::vector<std::string> cells;

  bool operator==(const CellGroup&) const = default;
};

/// Which cells count. It hides cells and never removes them.
struct CellFilter {
  double least_contacts = 0;
  /// Zero: no limit.
  double most_contacts = 0;
  double least_cis_share = 0;
  std::set<std::string> excluded;
  /// Listed, but no cells of the experiment: bulk maps, and enhanced copies of open cells.
  std::set<std::string> only_viewed;

  /// Whether it leaves that cell out by name.
  [[nodiscard]] bool names(const std::string& cell) const {
    return excluded.contains(cell) || only_viewed.contains(cell);
  }

  bool operator==(const CellFilter&) const = default;
};

/// One run of "Enhance all", with all that is needed to resume it.
struct ProjectResult {
  std::filesystem::path output;
  Recipe recipe;
  Bp resolution = 0;
  std::vector<std::string> cells;
  bool finished = false;

  bool operator==(const ProjectResult&) const = default;
};

struct Project {
  std::vector<ProjectSource> sources;
  std::map<std::string, CellLabel> labels;
  std::vector<CellGroup> groups;
  bool match_depth = false;
  CellFilter filter;
  std::vector<ProjectResult> results;
  ProjectView view;
  /// In an autosaved copy, the file that the user saves to.
  std::filesystem::path saved_as;

  bool operator==(const Project&) const = default;

  /// Every file that is read: cells, lists of sizes and bins, tracks, and the model in use.
  [[nodiscard]] std::vector<std::filesystem::path> inputs() const;
  /// Calls `visit` on every path, which it may change.
  void for_each_path(const std::function<void(std::filesystem::path&)>& visit);
};

inline constexpr std::string_view project_suffix = ".hiclens";

/// Paths come back absolute. If the project was moved with its data, they follow it.
[[nodiscard]] Project read_project(const std::filesystem::path& file);
void write_project(const std::filesystem::path& file, Project project);

}  // namespace hiclens
