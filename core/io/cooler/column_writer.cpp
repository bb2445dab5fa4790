#include "io/cooler/column_writer.hpp"

#include <algorithm>
#include <utility>

namespace hiclens {
namespace {

// 256 kB of 32-bit values: it stays in a core's cache, and a small region unpacks little else.
constexpr std::size_t largest_written_chunk = 1 << 16;

}  // namespace

ColumnWriter::Column ColumnWriter::add(const std::string& name,
                                       const std::function<HighFive::DataType()>& type,
                                       std::size_t most_values) {
  const auto lock = lock_hdf5();
  const std::size_t chunk_values = std::clamp<std::size_t>(most_values, 1, largest_written_chunk);
  HighFive::DataSetCreateProps layout;
  layout.add(HighFive::Chunking(chunk_values));
  layout.add(HighFive::Shuffle());
  layout.add(HighFive::Deflate(1));
  const HighFive::DataSpace space(std::vector<std::size_t>{0}, std::vector{HighFive::DataSpace::UNLIMITED});
  const HighFive::DataType stored = type();
  columns_.push_back({.data = shared_handle(group_->createDataSet(name, space, stored, layout)),
                      .width = stored.getSize(),
                      .chunk_values = chunk_values});
  return columns_.size() - 1;
}

void ColumnWriter::append_bytes(Column column, std::span<const std::byte> bytes) {
  Open& open = columns_[column];
  const std::size_t chunk_bytes = open.chunk_values * open.width;
  while (!bytes.empty()) {
    const std::span part = bytes.first(std::min(bytes.size(), chunk_bytes - open.pending.size()));
    open.pending.reserve(chunk_bytes);
    open.pending.insert(open.pending.end(), part.begin(), part.end());
    bytes = bytes.subspan(part.size());
    if (open.pending.size() == chunk_bytes) queue_pending(open);
  }
}

void ColumnWriter::queue_pending(Open& column) {
  Chunk chunk{&column, column.queued, column.pending.size() / column.width,
              std::exchange(column.pending, {})};
  chunk.bytes.resize(column.chunk_values * column.width);
  column.queued += chunk.values;
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(std::move(chunk));
}

void ColumnWriter::drain(const Job& job) {
  while (true) {
    job.check();
    std::unique_lock queue_lock(mutex_);
    if (waiting_.empty()) return;
    const Chunk chunk = std::move(waiting_.front());
    waiting_.pop_front();
    queue_lock.unlock();

    Open& column = *chunk.column;
    const Bytes packed = pack_chunk(chunk.bytes, column.width);
    const auto lock = lock_hdf5();
    if (chunk.offset + chunk.values > column.extent) {
      column.extent = chunk.offset + chunk.values;
      column.data->resize({column.extent});
    }
    const hsize_t offset = chunk.offset;
    if (H5Dwrite_chunk(column.data->getId(), H5P_DEFAULT, 0, &offset, packed.size(), packed.data()) < 0) {
      HighFive::HDF5ErrMapper::ToException<HighFive::DataSetException>("A chunk cannot be written");
    }
  }
}

void ColumnWriter::finish(const Job& job) {
  for (Open& column : columns_) {
    if (!column.pending.empty()) queue_pending(column);
  }
  job.quiet().for_each(job.threads(), [&](std::size_t /*thread*/) { drain(job); });
}

}  // namespace hiclens
