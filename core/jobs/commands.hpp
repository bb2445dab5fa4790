#pragma once

// The window's jobs as calls of hiclens-cli. The cells, with how they are read and their labels, travel
// in a project of their own, so that a command stays short and does not follow later changes.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "jobs/cluster/cell_clusters.hpp"
#include "jobs/compare_groups/group_comparison.hpp"
#include "jobs/evaluate/evaluation.hpp"
#include "jobs/train/training.hpp"
#include "study/maps/structures.hpp"
#include "study/project/project_file.hpp"
#include "study/tracks/tracks.hpp"

namespace hiclens {

struct Command {
  using Words = std::vector<std::string>;

  /// Empty for a figure, which the desktop program draws.
  std::string verb;
  Words options;
  Project cells;
  /// If set, the input is this file and not the cells.
  std::filesystem::path file;

  /// For a POSIX shell, once `cells` has been written to `project`.
  [[nodiscard]] std::string line(const std::filesystem::path& programs,
                                 const std::filesystem::path& project) const;
};
using CommandPtr = std::shared_ptr<const Command>;

/// The same command with an output.
[[nodiscard]] CommandPtr writing(const CommandPtr& command, const std::filesystem::path& output,
                                 const char* option = "-o");

[[nodiscard]] Command::Words method_options(const Recipe& recipe);

[[nodiscard]] CommandPtr batch_command(const Project& project, const ProjectResult& result,
                                       const Cohort& cohort);
[[nodiscard]] CommandPtr figure_command(const Project& project, const std::filesystem::path& output);

// These still need `writing`.
[[nodiscard]] CommandPtr map_command(const Project& project, const PanelSource& source,
                                     const std::string& region);
[[nodiscard]] CommandPtr track_command(const Project& project, const TrackRequest& request,
                                       const std::string& region);
[[nodiscard]] CommandPtr structure_command(const Project& project, const StructureRequest& request);
[[nodiscard]] CommandPtr comparison_command(const Project& project, const ComparisonRequest& request);
[[nodiscard]] CommandPtr cell_table_command(const Project& project, const Command::Words& cells);
[[nodiscard]] CommandPtr cluster_command(const Project& project, const EmbeddingRequest& request,
                                         int clusters);
/// `truth` may be empty.
[[nodiscard]] CommandPtr evaluate_command(const Project& project, const EvaluationRequest& request,
                                          const std::filesystem::path& truth);

[[nodiscard]] CommandPtr train_command(const Project& project, const TrainingRequest& request);

}  // namespace hiclens
