#pragma once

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
    return whole;
  }
};

}  // namespace hiclens::ui
