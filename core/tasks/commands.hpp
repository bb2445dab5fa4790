#pragma once

// The window's jobs as calls of hiclens-cli. The cells, with how they are read and their labels, travel
// in a project of their own, so that a command stays short and does not follow later changes.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/project_file.hpp"
#include "tasks/cell_clusters.hpp"
#include "tasks/evaluate/evaluation.hpp"
#include "tasks/structures.hpp"
#include "tasks/tracks.hpp"
#include "tasks/training.hpp"

namespace hiclens {

struct Command {
  using Words = std::vector<std::string>;

  std::string verb;
  Words options;
  Project cells;

  /// For a POSIX shell, once `cells` has been written to `input`.
  [[nodiscard]] std::string line(const std::filesystem::path& program,
                                 const std::filesystem::path& input) const;
};

/// Null where the command line cannot do the same, as for thinned maps.
using CommandPtr = std::shared_ptr<const Command>;

[[nodiscard]] Command::Words method_options(const Recipe& recipe);

[[nodiscard]] CommandPtr batch_command(const Project& project, const ProjectResult& result,
                                       const Cohort& cohort);
[[nodiscard]] CommandPtr map_command(const Project& project, const PanelSource& source,
                                     const std::string& region, const std::filesystem::path& output);
[[nodiscard]] CommandPtr track_command(const Project& project, const TrackRequest& request,
                                       const std::string& region, const std::filesystem::path& output);
[[nodiscard]] CommandPtr structure_command(const Project& project, const StructureRequest& request,
                                           const std::filesystem::path& output);
[[nodiscard]] CommandPtr evaluate_command(const Project& project, const EvaluationRequest& request);
[[nodiscard]] CommandPtr cluster_command(const Project& project, const EmbeddingRequest& request,
                                         int clusters);
[[nodiscard]] CommandPtr train_command(const Project& project, const TrainingRequest& request);

}  // namespace hiclens
