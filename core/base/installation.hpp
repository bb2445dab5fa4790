#pragma once

#include <filesystem>
#include <string_view>

namespace hiclens {

[[nodiscard]] std::string_view version();

/// The folder that holds the core library and the neural module.
[[nodiscard]] std::filesystem::path library_folder();

/// The folder that holds models/ and assemblies/.
[[nodiscard]] std::filesystem::path resource_folder();

/// The user's folder for what can be downloaded again. It need not exist yet.
[[nodiscard]] std::filesystem::path cache_folder();
/// Where both programs are.
[[nodiscard]] inline std::filesystem::path program_folder() { return library_folder().parent_path() / "bin"; }

}  // namespace hiclens
