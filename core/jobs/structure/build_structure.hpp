#pragma once

#include "jobs/declare/run.hpp"

namespace hiclens {

struct BuildStructure : CommonOptions {
  static constexpr JobName name{"structure", "Fit a 3D structure to one map, or convert a .3dg"};
  using Result = Reconstruction;

  std::filesystem::path output;
  StructureMethod method = StructureMethod::polymer;
  /// Unset: a second is fitted only to check the first.
  std::optional<int> replicates;
  /// As in StructurePlan.
  int ploidy = 0;
  bool blend = false;
  double conversion = 0;
  bool auto_resolution = false;
  SubjectOptions subject;
  Recipe recipe = no_method();

  /// The job that gives the same structure.
  [[nodiscard]] static BuildStructure of(const StructureRequest& request);

  void declare(FieldList& fields);
  [[nodiscard]] Result compute(Run& run) const;
  Report write(const Result& result, Run& run) const;
  [[nodiscard]] static std::string stored(const Result& result);
  [[nodiscard]] static Result restored(const std::string& text);
};

}  // namespace hiclens
