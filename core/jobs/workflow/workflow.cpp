#include "jobs/workflow/workflow.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "io/json_forms.hpp"
#include "jobs/declare/command.hpp"
#include "jobs/declare/visitors.hpp"
#include "jobs/maps/enhance.hpp"
#include "study/project/project_file.hpp"

namespace hiclens {

void write_cluster_run(const std::filesystem::path& folder, const Study& study, const ClusterRun& run) {
  if (std::error_code error; !std::filesystem::create_directory(folder, error))
    refuse_file(folder, error ? error.message() : "it is there already", "Choose another name or folder");
  const auto cells = static_cast<int>(run.cells.size());
  Convert conversion;
  conversion.cells = run.cells;
  write_project(folder / "cells.hiclens", command_for(conversion, study)->cells.value());
  Enhance enhance;
  enhance.recipe = run.recipe;
  const Json configuration{{"program", run.program},
                           {"inputs", Json::array({"cells.hiclens"})},
                           {"resolution", run.resolution},
                           {"method", words_of(AnyJob(enhance).fields())},
                           {"shards", (cells + run.cells_per_job - 1) / run.cells_per_job},
                           {"clusters", run.clusters},
                           {"threads", run.threads},
                           {"mem_mb", run.memory_mb}};
  write_file(folder / "config.json", configuration.dump(2) + "\n");
  std::filesystem::copy_file(resource_folder() / "cluster/Snakefile", folder / "Snakefile");
}

}  // namespace hiclens
