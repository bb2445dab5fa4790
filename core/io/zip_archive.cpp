#include "io/zip_archive.hpp"

#include <zip.h>

#include <memory>
#include <stdexcept>

namespace hiclens {
namespace {

void require(bool sound) {
  if (!sound) throw std::out_of_range("zip");
}

}  // namespace

std::map<std::string, std::string> unzip(std::string_view bytes, std::size_t room) {
  zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!archive) zip_source_free(source);
  require(archive != nullptr);
  std::map<std::string, std::string> entries;
  for (zip_int64_t at = 0; at < zip_get_num_entries(archive.get(), 0); ++at) {
    zip_stat_t entry;
    require(zip_stat_index(archive.get(), at, 0, &entry) == 0 && entry.size <= room);
    room -= entry.size;
    std::string& content = entries[entry.name] = std::string(entry.size, '\0');
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive.get(), at, 0),
                                                                  zip_fclose);
    // Only a read past the end compares the checksum.
    char past_end = 0;
    require(file && zip_fread(file.get(), content.data(), content.size()) == std::ssize(content) &&
            zip_fread(file.get(), &past_end, 1) == 0);
  }
  return entries;
}

}  // namespace hiclens
