#pragma once

#include <QObject>

#include "study/study.hpp"

namespace hiclens::ui {

/// The window's study, which tells of its changes.
class Experiment : public QObject, private Study {
  Q_OBJECT

 public:
  using Study::cell_names;
  using Study::cells;
  using Study::cohort;
  using Study::entries_of;
  using Study::groups_by_label;
  using Study::label_of;
  using Study::passes_filter;
  using Study::passing;
  using Study::project;
  using Study::row_of;
  using Study::subject;
  [[nodiscard]] const Study& study() const { return *this; }

  void replace(Study study);
  // These are the study's own.
  std::string add_cells(const ImportOptions& options, std::vector<SurveyedCell> cells);
  void remove_cells(const std::set<std::string>& names);
  void set_labels(const std::map<std::string, CellLabel>& labels);
  void set_filter(const CellFilter& filter);
  void add_groups(const std::vector<CellGroup>& groups);
  void remove_group(const std::string& name);
  void set_match_depth(bool match);
  void record_batch(const SavedBatch& batch);
  void keep_results(const std::string& command, const std::vector<SavedResult>& results);

 signals:
  /// Another project has taken this one's place.
  void replaced();
  void cells_about_to_change();
  void cells_changed();
  /// Labels or the filter.
  void annotations_changed();
  /// After any change at all.
  void changed();
};

}  // namespace hiclens::ui
