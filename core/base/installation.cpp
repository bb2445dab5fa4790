#include "base/installation.hpp"

#include <dlfcn.h>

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

}  // namespace hiclens
