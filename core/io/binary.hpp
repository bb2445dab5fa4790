#pragma once

// Reading .hic and bigWig files, which trusts none of the sizes that they claim.

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>

#include "base/error.hpp"

namespace hiclens {

/// Unpacks a zlib stream into a buffer that lasts until this thread's next call. Throws
/// std::out_of_range if it is damaged.
[[nodiscard]] std::string_view inflate(std::string_view packed);

/// Little-endian numbers from memory. Throws std::out_of_range at its end.
class ByteCursor {
 public:
  explicit ByteCursor(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] std::size_t size() const { return rest_.size(); }
  [[nodiscard]] bool empty() const { return rest_.empty(); }

  template <typename Number>
  Number take() {
    if (rest_.size() < sizeof(Number)) throw std::out_of_range("block");
    Number number;
    std::memcpy(&number, &rest_.front(), sizeof number);
    rest_.remove_prefix(sizeof number);
    return number;
  }

 private:
  std::string_view rest_;
};

/// Little-endian numbers and strings from a file. Every count is checked against the bytes left.
class FileReader {
 public:
  explicit FileReader(const std::filesystem::path& file)
      : file_(file), stream_(file, std::ios::binary), size_(stream_.seekg(0, std::ios::end).tellg()) {
    seek(0);
  }

  void seek(std::int64_t position) {
    require(position >= 0 && position <= size_ && stream_.seekg(position));
    position_ = position;
  }
  void skip(std::int64_t bytes) { seek(position_ + bytes); }

  template <typename Number>
  Number read() {
    Number number{};
    fill({reinterpret_cast<char*>(&number), sizeof number});
    return number;
  }

  /// The number of records that follow, each of at least `record_bytes`.
  std::int32_t count(std::int64_t record_bytes) {
    const auto records = read<std::int32_t>();
    require(records >= 0 && records * record_bytes <= size_ - position_);
    return records;
  }

  std::string text() {
    std::string text;
    require(std::getline(stream_, text, '\0').good());
    position_ += std::ssize(text) + 1;
    return text;
  }

  std::string bytes(std::int64_t size) {
    require(size >= 0 && size <= size_ - position_);
    std::string bytes(size, '\0');
    fill(bytes);
    return bytes;
  }

  void require(bool sound) const {
    if (!sound) refuse_damaged(file_, "its records do not fit in it");
  }

 private:
  void fill(std::span<char> out) {
    require(stream_.read(out.data(), std::ssize(out)).good());
    position_ += std::ssize(out);
  }

  std::filesystem::path file_;
  std::ifstream stream_;
  std::int64_t size_;
  std::int64_t position_ = 0;
};

}  // namespace hiclens
