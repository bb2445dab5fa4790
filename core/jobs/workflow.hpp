#pragma once

#include <filesystem>

#include "jobs/commands.hpp"

namespace hiclens {

/// What the Snakemake workflow is to do.
struct ClusterRun {
  /// Its output is not used.
  ProjectResult batch;
  std::filesystem::path program;
  int cells_per_job = 50;
  int threads = 4;
  int memory_mb = 4000;
  /// Zero: the cells are not clustered.
  int clusters = 0;
};

/// Makes `folder`, with the workflow, its configuration and the cells as a project. Refuses one that exists.
void write_cluster_run(const std::filesystem::path& folder, const Project& project, const ClusterRun& run);

}  // namespace hiclens
