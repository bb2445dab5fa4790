#pragma once

#include "jobs/batch/batch.hpp"
#include "jobs/declare/run.hpp"

namespace hiclens {

/// What `convert` and `enhance` share: which maps are written, and where.
struct MapsOptions : CommonOptions {
  std::filesystem::path output;
  SubjectOptions subject;
  bool pool = false;
  bool pool_by_label = false;
  bool match_depth = false;

  Field& declare_output(FieldList& fields);
  void declare_pooling(FieldList& fields);
  [[nodiscard]] Uses uses() const;
  /// Whether the maps are other than the cells as they are.
  [[nodiscard]] bool derives_maps() const { return pool || pool_by_label || subject.is_random(); }
  [[nodiscard]] std::vector<CellEntry> maps(Run& run) const;
};

struct Convert : MapsOptions {
  static constexpr JobName name{"convert", "Write contacts in another format or resolution"};

  void declare(FieldList& fields);
  Report run(Run& run) const;
};

}  // namespace hiclens
