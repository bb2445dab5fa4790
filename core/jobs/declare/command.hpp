#pragma once

#include "jobs/declare/any_job.hpp"

namespace hiclens {

/// A job of the window as a call of hiclens-cli. The cells, with how they are read and their labels, travel
/// in a project of their own, so that the command stays short and does not follow later changes.
struct Command {
  /// Empty for a figure, which the desktop program draws.
  std::string verb;
  std::vector<std::string> options;
  /// Unset if the options name the input.
  std::optional<Project> cells;

  /// For the system's shell, once `cells` has been written to `project`.
  [[nodiscard]] std::string line(const std::filesystem::path& programs,
                                 const std::filesystem::path& project) const;
};

using CommandPtr = std::shared_ptr<const Command>;

[[nodiscard]] CommandPtr command_for(AnyJob job, const Study& study);
[[nodiscard]] CommandPtr figure_command(const Project& project, const std::filesystem::path& output);

}  // namespace hiclens
