#pragma once

// Finding a project's cells again.

#include "study/cells/survey.hpp"
#include "study/project/project_file.hpp"

namespace hiclens {

/// The inputs of `project` that are not where it says, in order and without repeats.
[[nodiscard]] std::vector<std::filesystem::path> missing_inputs(const Project& project);

/// The user found `lost` at `found`. Other missing files are looked for in the same way: what
/// differs between the two paths is replaced in theirs.
void relocate(Project& project, const std::filesystem::path& lost, const std::filesystem::path& found);

/// The project's cells under the names that it gave them. None is read.
[[nodiscard]] Catalog find_project_cells(const Project& project, const Job& job);

/// Reads the project's cells under the names that it gave them. Those that cannot be read are reported.
[[nodiscard]] Survey survey_project(const Project& project, const Job& job);

}  // namespace hiclens
