#pragma once

#include <deque>
#include <span>

#include "base/job.hpp"
#include "io/cooler/chunk_codec.hpp"
#include "io/cooler/hdf5.hpp"

namespace hiclens {

/// Writes a cooler's columns as shuffled, deflated chunks. One thread appends, in order; any
/// thread may compress the chunks that are complete, outside the HDF5 lock.
class ColumnWriter {
 public:
  using Column = std::size_t;

  explicit ColumnWriter(std::shared_ptr<HighFive::Group> group) : group_(std::move(group)) {}

  /// `type` is how the values lie in memory and in the file. `most_values` only sizes the chunks.
  Column add(const std::string& name, const std::function<HighFive::DataType()>& type,
             std::size_t most_values);
  template <typename Value>
  Column add(const std::string& name, std::size_t most_values) {
    return add(name, HighFive::create_datatype<Value>, most_values);
  }

  template <typename Value>
  void append(Column column, const std::vector<Value>& values) {
    append_bytes(column, std::as_bytes(std::span(values)));
  }

  /// Compresses and writes complete chunks until none waits.
  void drain(const Job& job);
  /// Writes all that is left.
  void finish(const Job& job);

 private:
  struct Open {
    std::shared_ptr<HighFive::DataSet> data;
    std::size_t width = 0;
    std::size_t chunk_values = 0;
    /// Values in chunks already queued, and the dataset's size so far.
    std::size_t queued = 0;
    std::size_t extent = 0;
    Bytes pending;
  };

  struct Chunk {
    Open* column = nullptr;
    std::size_t offset = 0;
    std::size_t values = 0;
    Bytes bytes;
  };

  void append_bytes(Column column, std::span<const std::byte> bytes);
  void queue_pending(Open& column);

  std::shared_ptr<HighFive::Group> group_;
  std::deque<Open> columns_;
  std::mutex mutex_;
  std::deque<Chunk> waiting_;
};

}  // namespace hiclens
