#pragma once

#include <map>
#include <set>

#include "study/cells/cohort.hpp"
#include "study/cells/subjects.hpp"
#include "study/project/project.hpp"

namespace hiclens {

/// The open cells with their labels, groups, filter and results. It is what the window shows and what a
/// command works on. A copy shares the cells, and does not follow later changes.
class Study {
 public:
  Study() { follow_changes(); }
  /// Cells that `project` lists and `cells` lacks stay in the project. The cells need not have been read.
  Study(Project project, std::vector<SurveyedCell> cells);

  [[nodiscard]] const Project& project() const { return project_; }
  [[nodiscard]] const std::vector<SubjectPtr>& cells() const { return cells_; }
  [[nodiscard]] std::vector<std::string> cell_names() const;
  /// Its place in `cells`, or -1.
  [[nodiscard]] int row_of(const std::string& cell) const;
  [[nodiscard]] CellLabel label_of(const std::string& cell) const;
  /// A cell, or a group's pool. Null if there is none, or for a group if no member passes the filter or one
  /// has not been read.
  [[nodiscard]] SubjectPtr subject(const std::string& name, bool is_group = false) const;
  [[nodiscard]] std::vector<CellEntry> entries_of(const std::vector<std::string>& names) const;

  [[nodiscard]] bool passes_filter(const Subject& cell) const;
  /// Those of `names` that are open and pass the filter.
  [[nodiscard]] std::vector<std::string> passing(const std::vector<std::string>& names) const;
  /// The cells that pass the filter, which methods over many draw on.
  [[nodiscard]] const CohortPtr& cohort() const { return cohort_; }
  /// In the order of their names, so that no result depends on the order in which they were opened.
  [[nodiscard]] CohortPtr cohort_of(std::vector<CellEntry> cells) const;

  /// The cell of that name, or else the passing cells of that group or label. Nothing if it names none of
  /// these.
  [[nodiscard]] std::optional<std::vector<std::string>> cells_called(const std::string& word) const;
  /// Likewise, but never a single cell's name.
  [[nodiscard]] std::optional<std::vector<std::string>> members_of(const std::string& group) const;
  /// One group for each label.
  [[nodiscard]] std::vector<CellGroup> groups_by_label() const;

  /// A cell that is opened again replaces itself. Enhanced copies of cells and bulk maps are listed, but do
  /// not count as cells. Returns the first cell's name.
  std::string add_cells(const ImportOptions& options, std::vector<SurveyedCell> cells);
  /// Reads those of `names` that have not been read. Cells that cannot be are closed, and returned as
  /// problems.
  std::vector<ImportProblem> read_cells(const std::vector<std::string>& names, const Job& job);
  /// Forgets the cells; their files are not touched.
  void remove_cells(const std::set<std::string>& names);
  void set_labels(const std::map<std::string, CellLabel>& labels);
  void clear_labels();
  void set_filter(const CellFilter& filter);
  /// A group of the same name is replaced.
  void add_groups(const std::vector<CellGroup>& groups);
  void remove_group(const std::string& name);
  /// `seed` decides which contacts the deeper groups keep.
  void set_match_depth(bool match, std::uint64_t seed = 0);
  void set_view(const ProjectView& view) { project_.view = view; }
  /// Replaces an earlier batch with the same output.
  void record_batch(const SavedBatch& batch);
  /// Replaces the earlier results of that command.
  void keep_results(const std::string& command, const std::vector<SavedResult>& results);

 private:
  /// All that the pools are made from.
  struct Pooling {
    std::map<std::string, std::vector<SubjectPtr>> members;
    bool match_depth = false;
    std::uint64_t seed = 0;

    bool operator==(const Pooling&) const = default;
  };

  void add_cell(SurveyedCell cell);
  /// Makes the pools and the cohort anew if their cells have changed. Otherwise they keep their ids, and so
  /// what has been computed from them.
  void follow_changes();
  void follow_groups();
  void follow_cohort();

  Project project_;
  std::vector<SubjectPtr> cells_;
  std::map<std::string, std::size_t> rows_;
  std::uint64_t matching_seed_ = 0;
  std::map<std::string, SubjectPtr> pools_;
  Pooling pooled_from_;
  CohortPtr cohort_;
  /// Each of its cells' id and label.
  std::vector<std::pair<std::uint64_t, std::string>> cohort_from_;
};

}  // namespace hiclens
