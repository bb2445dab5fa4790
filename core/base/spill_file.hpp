#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "base/platform.hpp"

namespace hiclens {

/// Arrays kept on disk in place of memory, in a nameless temporary file that goes with this object
/// or the process. Safe to use from many threads.
class SpillFile {
 public:
  SpillFile();

  /// Returns where the values were put.
  template <typename Value>
  std::uint64_t append(const std::vector<Value>& values) {
    return append_bytes(std::as_bytes(std::span(values)));
  }

  /// `count` of the values that were put at `place`, from the one numbered `first`.
  template <typename Value>
  [[nodiscard]] std::vector<Value> read(std::uint64_t place, std::size_t first, std::size_t count) const {
    std::vector<Value> values(count);
    read_bytes(place + (first * sizeof(Value)), std::as_writable_bytes(std::span(values)));
    return values;
  }

 private:
  std::uint64_t append_bytes(std::span<const std::byte> bytes);
  void read_bytes(std::uint64_t place, std::span<std::byte> bytes) const;

  std::filesystem::path folder_;
  std::optional<SystemFile> file_;
  std::atomic<std::uint64_t> size_ = 0;
};

}  // namespace hiclens
