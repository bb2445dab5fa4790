#pragma once

#include <span>

#include "base/cache.hpp"
#include "io/cooler/chunk_codec.hpp"
#include "io/cooler/hdf5.hpp"

namespace hiclens {

/// One numeric column of a cooler, readable from many threads at once, whatever its stored type.
class ColumnReader {
 public:
  /// Call under the HDF5 lock. Refuses a column that claims more values than its file can hold.
  ColumnReader(std::filesystem::path file, const HighFive::Group& group, const std::string& name);

  static constexpr std::size_t cache_bytes = 32 << 20;

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Reads `out.size()` values from `begin` on. Value is std::int64_t or double.
  template <typename Value>
  void read(std::size_t begin, std::span<Value> out, const Job& job) const;

  template <typename Value>
  [[nodiscard]] std::vector<Value> read_all(const Job& job) const {
    std::vector<Value> values(size_);
    read(0, std::span(values), job);
    return values;
  }

 private:
  enum class Stored : std::uint8_t { int32, int64, float32, float64 };

  struct Chunk {
    Bytes values;
    [[nodiscard]] std::size_t bytes() const { return values.size(); }
  };

  [[nodiscard]] std::size_t width() const {
    return stored_ == Stored::int32 || stored_ == Stored::float32 ? 4 : 8;
  }
  [[nodiscard]] std::shared_ptr<const Chunk> load_chunk(std::size_t index) const;
  [[nodiscard]] bool unpack_directly(std::size_t begin, Bytes& values) const;

  std::filesystem::path file_;
  std::string name_;
  std::shared_ptr<HighFive::DataSet> data_;
  std::size_t size_ = 0;
  std::size_t chunk_size_ = 1 << 16;
  Stored stored_ = Stored::float64;
  hid_t memory_type_ = H5I_INVALID_HID;
  /// Shuffled and deflated chunks of a native type, which we unpack ourselves.
  bool direct_ = false;
  mutable Cache<std::size_t, Chunk> chunks_{cache_bytes};
};

}  // namespace hiclens
