#pragma once

#include "jobs/declare/run.hpp"
#include "study/project/project_view.hpp"

namespace hiclens {

struct WriteTrack : CommonOptions {
  static constexpr JobName name{"track", "Compute a track of a cell, or of cells as a group"};

  std::filesystem::path output;
  std::optional<TrackKind> kind;
  /// Zero: the usual number of bins.
  Bp window = 0;
  bool balanced = false;
  std::filesystem::path gc_file;
  SubjectOptions subject;
  Recipe recipe = no_method();

  void declare(FieldList& fields);
  Report run(Run& run) const;
};

}  // namespace hiclens
