#include "base/spill_file.hpp"

#include <unistd.h>

#include <cerrno>

#include "base/error.hpp"
#include "base/files.hpp"

namespace hiclens {

SpillFile::SpillFile() {
  std::error_code error;
  folder_ = std::filesystem::temp_directory_path(error);
  if (error) refuse_write("the folder for temporary files (TMPDIR)", error.value());
  std::string name = folder_ / "hiclens-XXXXXX";
  descriptor_ = mkstemp(name.data());
  if (descriptor_ < 0) refuse_write(folder_, errno);
  unlink(name.c_str());
}

SpillFile::~SpillFile() { close(descriptor_); }

std::uint64_t SpillFile::append_bytes(std::span<const std::byte> bytes) {
  const std::uint64_t place = size_.fetch_add(bytes.size());
  for (std::size_t done = 0; done < bytes.size();) {
    const auto written =
        pwrite(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(place + done));
    if (written <= 0) refuse_write(folder_, errno);
    done += written;
  }
  return place;
}

void SpillFile::read_bytes(std::uint64_t place, std::span<std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const auto got = pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(place + done));
    if (got <= 0) refuse_file(folder_, "a temporary file cannot be read back", "Check that disk");
    done += got;
  }
}

}  // namespace hiclens
