#include "io/cooler/hdf5.hpp"

#include <H5PLpublic.h>
#include <H5Zdevelop.h>
extern "C" {
#include <liblzf/lzf.h>
}

namespace hiclens {
namespace {

/// Locks fail on some network disks, and outputs are written aside anyway.
struct WithoutFileLocking {
  static void apply(hid_t list) { H5Pset_file_locking(list, false, true); }
};

/// h5py's own filter, which cooler offers. It only unpacks. Its third parameter is the size of a chunk.
std::size_t unpack_lzf(unsigned flags, std::size_t count, const unsigned* parameters, std::size_t packed,
                       std::size_t* room, void** buffer) {
  constexpr unsigned largest_chunk = 1U << 28U;
  if ((flags & H5Z_FLAG_REVERSE) == 0 || count < 3 || parameters[2] == 0 || parameters[2] > largest_chunk)
    return 0;
  void* values = H5allocate_memory(parameters[2], true);
  const bool is_whole =
      lzf_decompress(*buffer, static_cast<unsigned>(packed), values, parameters[2]) == parameters[2];
  if (is_whole) {
    std::swap(values, *buffer);
    *room = parameters[2];
  }
  H5free_memory(values);
  return is_whole ? *room : 0;
}

void register_lzf() {
  constexpr H5Z_filter_t lzf_id = 32'000;
  const H5Z_class2_t filter{
      .version = H5Z_CLASS_T_VERS, .id = lzf_id, .decoder_present = 1, .name = "lzf", .filter = unpack_lzf};
  H5Zregister(&filter);
}

}  // namespace

std::unique_lock<std::recursive_mutex> lock_hdf5() {
  static std::recursive_mutex mutex;
  std::unique_lock lock(mutex);
  [[maybe_unused]] static const bool started = [] {
    H5dont_atexit();           // its clean-up crashes on a file that a full disk kept from closing
    H5PLset_loading_state(0);  // a file must not make us load a filter library
    register_lzf();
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
