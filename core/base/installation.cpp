#include "base/installation.hpp"

#include <dlfcn.h>

#include <cstdlib>

namespace hiclens {

std::string_view version() { return HICLENS_VERSION; }

std::filesystem::path library_folder() {
  static const std::filesystem::path folder = [] {
    static const char anchor = 0;
    Dl_info library{};
    dladdr(&anchor, &library);
    return std::filesystem::canonical(library.dli_fname).parent_path();
  }();
  return folder;
}

std::filesystem::path resource_folder() { return library_folder().parent_path() / "share" / "hiclens"; }

std::filesystem::path cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0')
    return std::filesystem::path(cache) / "hiclens";
  const char* home = std::getenv("HOME");
  return std::filesystem::path(home != nullptr ? home : "") / ".cache" / "hiclens";
}

}  // namespace hiclens
