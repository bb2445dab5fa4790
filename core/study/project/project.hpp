#pragma once

// A project holds references, choices and results, never contacts. docs/formats.md lists its fields.

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "io/import_options.hpp"
#include "io/json_forms.hpp"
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

/// A job, by its command's name and the values of its options.
struct SavedJob {
  std::string command;
  SortedJson options = SortedJson::object();
  /// The options that name files. They are kept apart, since they follow a project that is moved.
  std::map<std::string, std::vector<std::filesystem::path>> files;

  bool operator==(const SavedJob&) const = default;
};

/// One run of "Enhance all", with all that is needed to resume it.
struct SavedBatch {
  SavedJob job;
  bool finished = false;

  [[nodiscard]] std::filesystem::path output() const {
    const auto found = job.files.find("output");
    return found == job.files.end() || found->second.empty() ? std::filesystem::path()
                                                             : found->second.front();
  }
  bool operator==(const SavedBatch&) const = default;
};

/// What an analysis found.
struct SavedResult {
  SavedJob job;
  /// Of the job and of the cells that it ran on. It differs once they have changed.
  std::string key;
  /// JSON, which only that job can read. It is large, and shared by the copies of a project.
  std::shared_ptr<const std::string> value;

  bool operator==(const SavedResult& other) const {
    return job == other.job && key == other.key && *value == *other.value;
  }
};

struct Project {
  std::vector<ProjectSource> sources;
  std::map<std::string, CellLabel> labels;
  std::vector<CellGroup> groups;
  bool match_depth = false;
  CellFilter filter;
  std::vector<SavedBatch> batches;
  std::vector<SavedResult> results;
  ProjectView view;
  /// In an autosaved copy, the file that the user saves to.
  std::filesystem::path saved_as;

  bool operator==(const Project&) const = default;

  /// Every file that is read: cells, lists of sizes and bins, tracks, and the model in use.
  [[nodiscard]] std::vector<std::filesystem::path> inputs() const;
  /// Calls `visit` on every path, which it may change.
  void for_each_path(const std::function<void(std::filesystem::path&)>& visit);
};

}  // namespace hiclens
