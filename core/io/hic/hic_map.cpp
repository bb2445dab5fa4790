#include "io/hic/hic_map.hpp"

#include <cmath>
#include <limits>
#include <numbers>
#include <ranges>
#include <set>

#include "base/cache.hpp"
#include "contacts/triangles.hpp"
#include "io/binary.hpp"
#include "io/hic/hic_block.hpp"

namespace hiclens {
namespace {

constexpr std::size_t cache_bytes = 256 << 20;

struct BlockPlace {
  std::int64_t number;
  std::int64_t position;
  std::int32_t bytes;
};

/// One pair of chromosomes at one resolution.
struct Matrix {
  int first = 0;
  int second = 0;
  std::int64_t block_bins = 1;
  std::int64_t block_columns = 1;
  std::vector<BlockPlace> blocks;
};

/// A block's pixels with genome-wide bins, sorted.
struct Block {
  Pixels pixels;
  /// Contacts past the end of a chromosome, which are not among them.
  double overruns = 0;

  [[nodiscard]] std::size_t bytes() const { return 256 + (pixels.size() * sizeof(Pixel)); }
};

Matrix read_matrix(FileReader& reader, Bp resolution) {
  Matrix matrix;
  reader.skip(8);
  for (std::int32_t level = reader.count(39); level > 0; --level) {
    const bool in_bp = reader.text() == "BP";
    reader.skip(20);
    const auto bin_size = reader.read<std::int32_t>();
    matrix.block_bins = reader.read<std::int32_t>();
    matrix.block_columns = reader.read<std::int32_t>();
    const std::int32_t blocks = reader.count(16);
    if (!in_bp || bin_size != resolution) {
      reader.skip(16L * blocks);
      continue;
    }
    reader.require(matrix.block_bins > 0 && matrix.block_columns > 0);
    for (std::int32_t block = 0; block < blocks; ++block) {
      matrix.blocks.push_back(
          {reader.read<std::int32_t>(), reader.read<std::int64_t>(), reader.read<std::int32_t>()});
      reader.require(matrix.blocks.back().bytes >= 0);
    }
    break;
  }
  return matrix;
}

/// A block below the diagonal stands for its mirror image, unless that is stored too.
void mirror_lower_blocks(Matrix& matrix) {
  std::set<std::int64_t> numbers;
  for (const BlockPlace& block : matrix.blocks) numbers.insert(block.number);
  std::vector<BlockPlace> upper;
  for (BlockPlace block : matrix.blocks) {
    const std::int64_t x = block.number % matrix.block_columns;
    const std::int64_t y = block.number / matrix.block_columns;
    if (x > y) block.number = (x * matrix.block_columns) + y;
    if (x <= y || !numbers.contains(block.number)) upper.push_back(block);
  }
  matrix.blocks = std::move(upper);
}

class HicMap final : public ContactMap {
 public:
  HicMap(const HicIndex& index, const Bins& bins, const Job& job)
      : ContactMap(bins),
        file_(index.file),
        version_(index.version),
        reader_(index.file),
        by_first_(bins.genome().size()) {
    for (const auto& [pair, position] : index.matrix_positions) {
      job.check();
      reader_.seek(position);
      Matrix& matrix = by_first_[pair.first].emplace_back(read_matrix(reader_, bins.resolution()));
      std::tie(matrix.first, matrix.second) = pair;
      if (version_ < 9 && matrix.first == matrix.second) mirror_lower_blocks(matrix);
      for (const BlockPlace& block : matrix.blocks) packed_bytes_ += block.bytes;
    }
  }

  // A pixel takes about two bytes on disk.
  [[nodiscard]] BinCount block_rows() const override { return block_rows_for(packed_bytes_ / 2); }
  [[nodiscard]] std::size_t bytes() const override { return std::min(cache_bytes, 8 * packed_bytes_); }

  /// Only the blocks at the chromosomes' ends can have any. Nothing if those are too many to read quickly.
  [[nodiscard]] std::optional<double> count_overruns(std::int64_t most_bytes, const Job& job) const {
    std::vector<std::pair<const Matrix*, const BlockPlace*>> at_ends;
    for (const Matrix& matrix : by_first_ | std::views::join) {
      const BinRange all{0, max_bins};
      for (const BlockPlace& place : matrix.blocks) {
        if (touches(matrix, place, all, {bins().of(matrix.second).size(), max_bins}) ||
            (matrix.first != matrix.second &&
             touches(matrix, place, {bins().of(matrix.first).size(), max_bins}, all))) {
          at_ends.emplace_back(&matrix, &place);
          most_bytes -= place.bytes;
        }
      }
    }
    if (most_bytes < 0) return std::nullopt;
    double overruns = 0;
    job.pipeline(
        at_ends.size(),
        [&](std::size_t at) { return load(*at_ends[at].first, *at_ends[at].second)->overruns; },
        [&](double count) { overruns += count; });
    return overruns;
  }

 private:
  /// Whether a block may hold pixels of the rectangle, whose bins count within their chromosomes.
  [[nodiscard]] bool touches(const Matrix& matrix, const BlockPlace& block, BinRange x, BinRange y) const {
    const std::int64_t along = block.number % matrix.block_columns;
    const std::int64_t across = block.number / matrix.block_columns;
    const auto spans = [&](std::int64_t index, std::int64_t low, std::int64_t high) {
      return index >= low / matrix.block_bins && index <= high / matrix.block_bins;
    };
    if (version_ < 9 || matrix.first != matrix.second) {
      return spans(along, x.begin, x.end - 1) && spans(across, y.begin, y.end - 1);
    }
    // Version 9 cuts a cis matrix along its diagonal and, in ever wider strips, away from it.
    const auto strip = [&](BinCount distance) {
      return std::log2(
          1 + (std::max(distance, 0) / std::numbers::sqrt2 / static_cast<double>(matrix.block_bins)));
    };
    return spans(along, (x.begin + y.begin) / 2, (x.end + y.end) / 2) &&
           static_cast<double>(across) >= std::floor(strip(y.begin - x.end - 2)) &&
           static_cast<double>(across) <= strip(y.end - x.begin + 2);
  }

  [[nodiscard]] std::shared_ptr<const Block> load(const Matrix& matrix, const BlockPlace& place) const {
    std::unique_lock lock(reader_mutex_);
    reader_.seek(place.position);
    const std::string packed = reader_.bytes(place.bytes);
    lock.unlock();
    auto block = std::make_shared<Block>();
    const auto records = decode_hic_block(packed, version_);
    reader_.require(records.has_value());
    if (!records) return block;
    const BinRange first = bins().of(matrix.first);
    const BinRange second = bins().of(matrix.second);
    block->pixels.reserve(records->size());
    for (const HicRecord& record : *records) {
      if (record.x < first.size() && record.y < second.size()) {
        block->pixels.push_back({first.begin + record.x, second.begin + record.y, record.value});
      } else {
        block->overruns += record.value;
      }
    }
    // Some programs other than Juicer store both triangles.
    if (fold_to_upper(block->pixels, true).overlapping) {
      refuse_file(file_, "it holds a matrix that is not symmetric", "Write it again with Juicer or hictk");
    }
    return block;
  }

  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override {
    const auto local = [&](BinRange range, int chromosome) {
      const BinRange whole = bins().of(chromosome);
      range = range.within(whole);
      return range.shifted(-whole.begin);
    };
    std::vector<std::pair<const Matrix*, const BlockPlace*>> needed;
    for (int first = bins().chromosome_of(rows.begin); first <= bins().chromosome_of(rows.end - 1); ++first) {
      for (const Matrix& matrix : by_first_[first]) {
        const BinRange y = local(columns, matrix.second);
        for (const BlockPlace& place : y.empty() ? std::span<const BlockPlace>() : matrix.blocks) {
          if (touches(matrix, place, local(rows, first), y)) needed.emplace_back(&matrix, &place);
        }
      }
    }
    Pixels pixels;
    job.quiet().pipeline(
        needed.size(),
        [&](std::size_t at) {
          const auto [matrix, place] = needed[at];
          return blocks_.get(place, job, [&] { return load(*matrix, *place); });
        },
        [&](const std::shared_ptr<const Block>& block) {
          auto pixel = std::ranges::lower_bound(block->pixels, rows.begin, {}, &Pixel::row);
          for (; pixel != block->pixels.end() && pixel->row < rows.end; ++pixel) {
            if (columns.contains(pixel->column)) pixels.push_back(*pixel);
          }
        });
    sort_and_merge(pixels);
    return pixels;
  }

  std::filesystem::path file_;
  int version_;
  mutable std::mutex reader_mutex_;
  mutable FileReader reader_;
  std::vector<std::vector<Matrix>> by_first_;
  std::size_t packed_bytes_ = 0;
  mutable Cache<const BlockPlace*, Block> blocks_{cache_bytes};
};

}  // namespace

MapPtr read_hic_map(const HicIndex& index, const Bins& bins, const Job& job) {
  return std::make_shared<HicMap>(index, bins, job);
}

double count_hic_overruns(const HicIndex& index, const SourceInfo& source, const Job& job) {
  for (const Bp resolution : source.resolutions) {
    const HicMap map(index, Bins(source.genome, resolution), job);
    const bool last = resolution == source.resolutions.back();
    if (const auto overruns =
            map.count_overruns(last ? std::numeric_limits<std::int64_t>::max() : 16 << 20, job))
      return *overruns;
  }
  return 0;
}

}  // namespace hiclens
