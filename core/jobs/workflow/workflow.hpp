#pragma once

#include <filesystem>

#include "study/study.hpp"

namespace hiclens {

/// What the Snakemake workflow is to do.
struct ClusterRun {
  std::vector<std::string> cells;
  Recipe recipe;
  Bp resolution = 0;
  std::filesystem::path program;
  int cells_per_job = 50;
  int threads = 4;
  int memory_mb = 4000;
  /// Zero: the cells are not clustered.
  int clusters = 0;
};

/// Makes `folder`, with the workflow, its configuration and the cells as a project. Refuses one that exists.
void write_cluster_run(const std::filesystem::path& folder, const Study& study, const ClusterRun& run);

}  // namespace hiclens
