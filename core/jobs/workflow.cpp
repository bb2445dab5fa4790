#include "jobs/workflow.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "io/json_forms.hpp"

namespace hiclens {

void write_cluster_run(const std::filesystem::path& folder, const Project& project, const ClusterRun& run) {
  if (std::error_code error; !std::filesystem::create_directory(folder, error))
    refuse_file(folder, error ? error.message() : "it is there already", "Choose another name or folder");
  const auto cells = static_cast<int>(run.batch.cells.size());
  write_project(folder / "cells.hiclens", batch_command(project, run.batch, Cohort({}))->cells);
  const Json configuration{{"program", run.program},
                           {"inputs", Json::array({"cells.hiclens"})},
                           {"resolution", run.batch.resolution},
                           {"method", method_options(run.batch.recipe)},
                           {"shards", (cells + run.cells_per_job - 1) / run.cells_per_job},
                           {"clusters", run.clusters},
                           {"threads", run.threads},
                           {"mem_mb", run.memory_mb}};
  write_file(folder / "config.json", configuration.dump(2) + "\n");
  std::filesystem::copy_file(resource_folder() / "cluster/Snakefile", folder / "Snakefile");
}

}  // namespace hiclens
