#include "base/installation.hpp"

#include "base/platform.hpp"

namespace hiclens {

std::string_view version() { return HICLENS_VERSION; }

std::filesystem::path library_folder() {
  static const std::filesystem::path folder = std::filesystem::canonical(core_library_file()).parent_path();
  return folder;
}

std::filesystem::path resource_folder() { return library_folder().parent_path() / "share" / "hiclens"; }

std::filesystem::path cache_folder() { return user_cache_folder() / "hiclens"; }

}  // namespace hiclens
