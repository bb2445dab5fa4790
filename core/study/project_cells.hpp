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

[[nodiscard]] bool passes(const CellFilter& filter, const std::string& name, const ContactSummary& summary);

/// The project's cells that pass its filter. They are read only if the filter needs their counts.
[[nodiscard]] Catalog passing_cells(const Project& project, const Job& job);

/// Reads the project's cells under the names that it gave them. Those that cannot be read are reported.
[[nodiscard]] Survey survey_project(const Project& project, const Job& job);

}  // namespace hiclens
