#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/job.hpp"

namespace hiclens {

struct InputFile {
  std::filesystem::path file;
  /// Of a cooler URI.
  std::string group = "/";
  /// What a list of cells calls it; mostly empty.
  std::string name;
  bool in_folder = false;
};

inline constexpr std::size_t max_cells = 100'000;
/// Ends the name of the folder in which a batch keeps its finished cells. Such folders are not searched.
inline constexpr std::string_view unfinished_suffix = ".unfinished";

/// The files that a file, a folder, a list of files or a cooler URI stands for.
[[nodiscard]] std::vector<InputFile> expand_input(const std::string& input, const Job& job);

}  // namespace hiclens
