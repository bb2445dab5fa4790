#pragma once

#include "study/project/project.hpp"

namespace hiclens {

inline constexpr std::string_view project_suffix = ".hiclens";

/// Paths come back absolute. If the project was moved with its data, they follow it.
[[nodiscard]] Project read_project(const std::filesystem::path& file);
void write_project(const std::filesystem::path& file, Project project);

}  // namespace hiclens
