#pragma once

#include "jobs/structure/build_structure.hpp"
#include "model/cell_table.hpp"
#include "model/view_state.hpp"
#include "queue/job_list.hpp"

namespace hiclens::ui {

/// The state behind one window. Widgets get a reference to it and hold none of their own.
struct Workspace {
  // In this order, so that threads have ended before what they read is destroyed.
  MapStore store;
  Workers workers;
  JobList jobs{workers};
  Experiment experiment;
  CellTable table{experiment};
  ViewState view{experiment, store, workers};

  [[nodiscard]] Project project() const {
    Project whole = experiment.project();
    whole.view = view.settings();
    if (whole.view.structures.shown.empty())
      std::erase_if(whole.results, [](const SavedResult& result) {
        return result.job.command == BuildStructure::name.command;
      });
    return whole;
  }

  /// For a job, which goes on while the window's own changes.
  [[nodiscard]] std::shared_ptr<const Study> study() const {
    const auto copy = std::make_shared<Study>(experiment.study());
    copy->set_view(view.settings());
    return copy;
  }
};

}  // namespace hiclens::ui
