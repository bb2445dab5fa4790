#pragma once

#include "jobs/cluster/cell_clusters.hpp"
#include "jobs/declare/run.hpp"

namespace hiclens {

struct Cluster : CommonOptions {
  static constexpr JobName name{"cluster",
                                "Embed and cluster cells; with --labels, judge the clusters by them"};
  /// The clusters follow from it in a moment, for any k.
  using Result = EmbeddedCells;
  static constexpr int most_clusters = 200;

  std::filesystem::path output;
  int k = 0;
  bool takes_stored = false;
  Recipe recipe = no_method();

  void declare(FieldList& fields);
  [[nodiscard]] Result compute(Run& run) const;
  Report write(const Result& result, Run& run) const;
  [[nodiscard]] static std::string stored(const Result& result);
  [[nodiscard]] static Result restored(const std::string& text);
};

}  // namespace hiclens
