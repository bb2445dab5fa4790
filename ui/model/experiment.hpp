#pragma once

#include <QObject>

#include "study/cells/survey.hpp"
#include "study/maps/map_store.hpp"
#include "study/project/project_file.hpp"

namespace hiclens::ui {

/// The open cells with their labels, groups, filter and results: a project, less its view.
class Experiment : public QObject {
  Q_OBJECT

 public:
  [[nodiscard]] const Project& project() const { return project_; }
  [[nodiscard]] const std::vector<SubjectPtr>& cells() const { return cells_; }
  [[nodiscard]] std::vector<std::string> cell_names() const;
  [[nodiscard]] CellLabel label_of(const std::string& cell) const;
  [[nodiscard]] bool passes_filter(const Subject& cell) const;
  /// Those of `names` that are open and pass the filter.
  [[nodiscard]] std::vector<std::string> passing(const std::vector<std::string>& names) const;
  [[nodiscard]] std::vector<CellEntry> entries_of(const std::vector<std::string>& names) const;
  /// A cell, or a group's pool. Null if there is none or no member passes the filter.
  [[nodiscard]] SubjectPtr subject(const std::string& name, bool is_group = false) const;
  /// The cells that pass the filter, which methods over many draw on.
  [[nodiscard]] const CohortPtr& cohort() const { return cohort_; }
  /// Its place in `cells`, or -1.
  [[nodiscard]] int row_of(const std::string& cell) const;

  /// Cells that `project` lists and `cells` lacks stay in the project.
  void replace(Project project, std::vector<SurveyedCell> cells);
  /// A cell that is opened again replaces itself. Returns the first cell's name.
  std::string add_cells(const ImportOptions& options, std::vector<SurveyedCell> cells);
  /// Forgets the cells; their files are not touched.
  void remove_cells(const std::set<std::string>& names);

  void set_labels(const std::map<std::string, CellLabel>& labels);
  void set_filter(const CellFilter& filter);
  /// A group of the same name is replaced.
  void add_groups(const std::vector<CellGroup>& groups);
  void remove_group(const std::string& name);
  void set_match_depth(bool match);
  /// Replaces an earlier result with the same output.
  void record_result(const ProjectResult& result);

  /// One group for each label.
  [[nodiscard]] std::vector<CellGroup> groups_by_label() const;

 signals:
  /// Another project takes this one's place.
  void replaced();
  void cells_about_to_change();
  void cells_changed();
  /// Labels or the filter.
  void annotations_changed();
  /// After any change at all.
  void changed();

 private:
  /// Enhanced copies of open cells, which would count twice, and maps ten times as deep as any open cell.
  [[nodiscard]] std::set<const SurveyedCell*> only_to_view(const std::vector<SurveyedCell>& cells) const;
  void add_cell(SurveyedCell cell);
  /// Pools the groups anew where their members have changed, and tells of the change.
  void finish_change();

  Project project_;
  std::vector<SubjectPtr> cells_;
  std::map<std::string, std::size_t> index_;
  CohortPtr cohort_;
  std::pair<std::vector<SubjectPtr>, std::map<std::string, std::string>> cohort_from_;
  std::map<std::string, SubjectPtr> pools_;
  /// Each pooled group's members, and whether their depths were matched.
  std::pair<std::map<std::string, std::vector<SubjectPtr>>, bool> pooled_from_;
};

}  // namespace hiclens::ui
