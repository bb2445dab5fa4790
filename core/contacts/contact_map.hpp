#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/job.hpp"
#include "genome/bins.hpp"

namespace hiclens {

/// One non-zero entry of a map's upper triangle: row ≤ column.
struct Pixel {
  Bin row;
  Bin column;
  double value;

  [[nodiscard]] BinCount distance() const { return column - row; }
  /// Orders pixels by row, then column.
  [[nodiscard]] std::int64_t key() const { return (static_cast<std::int64_t>(row) << 32) + column; }
  bool operator==(const Pixel&) const = default;
};

using Pixels = std::vector<Pixel>;

/// Sorts pixels, sums repeats and drops zeros.
void sort_and_merge(Pixels& pixels);

/// A symmetric genome-wide map at one resolution. Immutable and safe to read from many threads.
/// It may be held in memory, read from disk or computed when asked.
class ContactMap {
 public:
  explicit ContactMap(Bins bins) : bins_(std::move(bins)) {}
  virtual ~ContactMap() = default;
  ContactMap(const ContactMap&) = delete;
  ContactMap& operator=(const ContactMap&) = delete;

  [[nodiscard]] const Bins& bins() const { return bins_; }

  /// The pixels of a rectangle that lie on or above the diagonal, sorted.
  [[nodiscard]] Pixels fetch(BinRange rows, BinRange columns, const Job& job) const;

  /// Consecutive runs of rows, each inside one chromosome and cheap enough to be one unit of work.
  [[nodiscard]] std::vector<BinRange> blocks(BinRange rows) const;

  /// Whether all of it can be read in about a second: up to some ten million pixels.
  [[nodiscard]] bool is_small() const { return bins_.size() / block_rows() <= 40; }

  /// How many rows make one unit of work.
  [[nodiscard]] virtual BinCount block_rows() const = 0;
  /// Memory held, for caches.
  [[nodiscard]] virtual std::size_t bytes() const = 0;

 protected:
  /// Both ranges are inside the genome and not empty.
  [[nodiscard]] virtual Pixels read(BinRange rows, BinRange columns, const Job& job) const = 0;

  /// `block_rows` for a map that holds this many pixels.
  [[nodiscard]] Bin block_rows_for(std::size_t pixels) const;

 private:
  Bins bins_;
};

using MapPtr = std::shared_ptr<const ContactMap>;
class SparseMap;
using SparseMapPtr = std::shared_ptr<const SparseMap>;

/// Hands the pixels of `rows` to `consume` block by block, in order; blocks are read in parallel.
template <typename Consume>
void stream_pixels(const ContactMap& map, BinRange rows, BinRange columns, const Job& job, Consume consume) {
  const std::vector<BinRange> blocks = map.blocks(rows);
  job.pipeline(
      blocks.size(), [&](std::size_t block) { return map.fetch(blocks[block], columns, job.alone()); },
      consume);
}

/// A map in memory.
class SparseMap final : public ContactMap {
 public:
  /// `pixels` may come in any order and with repeats.
  SparseMap(Bins bins, Pixels pixels);

  [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }
  [[nodiscard]] BinCount block_rows() const override { return block_rows_for(pixels_.size()); }
  [[nodiscard]] std::size_t bytes() const override { return pixels_.size() * sizeof(Pixel); }

 private:
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override;

  Pixels pixels_;
};

[[nodiscard]] SparseMapPtr in_memory(const MapPtr& map, const Job& job);

}  // namespace hiclens
