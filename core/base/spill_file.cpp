#include "base/spill_file.hpp"

#include "base/error.hpp"
#include "base/files.hpp"

namespace hiclens {

SpillFile::SpillFile() {
  std::error_code error;
  folder_ = std::filesystem::temp_directory_path(error);
  if (error) refuse_write("the folder for temporary files (TMPDIR)", error);
  file_.emplace(folder_ / ("hiclens-" + unique_word()), SystemFile::Open::temporary, error);
  if (error) refuse_write(folder_, error);
}

std::uint64_t SpillFile::append_bytes(std::span<const std::byte> bytes) {
  const std::uint64_t place = size_.fetch_add(bytes.size());
  if (const std::error_code error = file_->write(place, bytes)) refuse_write(folder_, error);
  return place;
}

void SpillFile::read_bytes(std::uint64_t place, std::span<std::byte> bytes) const {
  if (file_->read(place, bytes))
    refuse_file(folder_, "a temporary file cannot be read back", "Check that disk");
}

}  // namespace hiclens
