#include "io/cooler/hdf5.hpp"

#include <H5PLpublic.h>

namespace hiclens {
namespace {

/// Locks fail on some network disks, and outputs are written aside anyway.
struct WithoutFileLocking {
  static void apply(hid_t list) { H5Pset_file_locking(list, false, true); }
};

}  // namespace

std::unique_lock<std::recursive_mutex> lock_hdf5() {
  static std::recursive_mutex mutex;
  std::unique_lock lock(mutex);
  [[maybe_unused]] static const bool started = [] {
    H5dont_atexit();           // its clean-up crashes on a file that a full disk kept from closing
    H5PLset_loading_state(0);  // a file must not make us load a filter library
    HighFive::register_logging_callback([](auto&&...) {});
    return true;
  }();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // per thread in some builds
  return lock;
}

HighFive::File open_hdf5(const std::filesystem::path& file, HighFive::File::AccessMode mode) {
  HighFive::FileAccessProps access;
  access.add(WithoutFileLocking());
  return HighFive::File(file.string(), mode, access);
}

}  // namespace hiclens
