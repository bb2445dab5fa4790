#include "io/tracks/bigwig.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "io/binary.hpp"
#include "io/declared_genome.hpp"

namespace hiclens {
namespace {

using U32 = std::uint32_t;

struct ZoomLevel {
  /// Base pairs that one record sums; 0 for the data itself.
  Bp reduction = 0;
  std::int64_t index_position = 0;
};

/// Walks one of the file's trees. `read_item(is_leaf)` reads an item, and returns a child to visit, if any.
template <typename ReadItem>
void walk_tree(FileReader& reader, std::int64_t root, ReadItem read_item) {
  std::set<std::int64_t> seen;
  for (std::vector<std::int64_t> nodes{root}; !nodes.empty();) {
    reader.require(seen.insert(nodes.back()).second);
    reader.seek(nodes.back());
    nodes.pop_back();
    const bool is_leaf = reader.read<std::uint8_t>() != 0;
    reader.skip(1);
    for (int item = reader.read<std::uint16_t>(); item > 0; --item) {
      if (const std::optional<std::int64_t> child = read_item(is_leaf)) nodes.push_back(*child);
    }
  }
}

std::int32_t position_of(std::uint64_t number) {
  return static_cast<std::int32_t>(std::min<std::uint64_t>(number, max_chromosome_length));
}

template <typename Visit>
void decode_summaries(ByteCursor block, U32 chromosome, const Visit& visit) {
  while (!block.empty()) {
    const auto [id, start, end, bases] = block.take<std::array<U32, 4>>();
    const auto [least, most, sum, squares] = block.take<std::array<float, 4>>();
    if (id != chromosome || bases == 0 || end <= start) continue;
    // pyBigWig leaves the sum of a chromosome's last record at 0.
    const bool lacks_sum = sum == 0 && squares == 0;
    const float mean = lacks_sum ? (least + most) / 2 : sum / static_cast<float>(bases);
    visit({position_of(start), position_of(end), mean}, static_cast<double>(bases) / (end - start));
  }
}

template <typename Visit>
void decode_section(ByteCursor block, U32 chromosome, const Visit& visit) {
  constexpr int with_ends = 1;
  constexpr int fixed_step = 3;
  const auto [id, first, last, step, width] = block.take<std::array<U32, 5>>();
  const int type = block.take<std::array<std::uint8_t, 2>>()[0];
  const std::uint64_t count = block.take<std::uint16_t>();
  for (std::uint64_t item = 0; id == chromosome && item < count; ++item) {
    const std::uint64_t start = type == fixed_step ? first + (item * step) : block.take<U32>();
    const std::uint64_t end = type == with_ends ? block.take<U32>() : start + width;
    visit({position_of(start), position_of(end), block.take<float>()}, 1);
  }
}

class BigWig final : public Annotation {
 public:
  explicit BigWig(const std::filesystem::path& file) : Annotation(Kind::signal, "bigWig"), reader_(file) {
    reader_.seek(6);
    const auto zoom_levels = reader_.read<std::uint16_t>();
    const auto [chromosome_tree, data, index] = reader_.read<std::array<std::int64_t, 3>>();
    levels_.push_back({0, index});
    reader_.seek(52);
    compressed_ = reader_.read<U32>() > 0;
    reader_.seek(64);
    for (int level = 0; level < zoom_levels; ++level) {
      const auto reduction = reader_.read<U32>();
      reader_.skip(12);
      levels_.push_back({reduction, reader_.read<std::int64_t>()});
    }
    names_ = genome_of_file(file, "", read_chromosomes(chromosome_tree));
  }

  [[nodiscard]] bool has(const std::string& chromosome) const override {
    return names_->find(chromosome).has_value();
  }
  [[nodiscard]] std::size_t bytes() const override { return 1 << 16; }

 private:
  std::vector<Chromosome> read_chromosomes(std::int64_t tree) {
    reader_.seek(tree);
    const U32 name_bytes = reader_.read<std::array<U32, 8>>()[2];
    std::vector<Chromosome> chromosomes;
    walk_tree(reader_, tree + 32, [&](bool is_leaf) -> std::optional<std::int64_t> {
      const std::string name = reader_.bytes(name_bytes);
      if (!is_leaf) return reader_.read<std::int64_t>();
      ids_.push_back(reader_.read<U32>());
      chromosomes.push_back({name.substr(0, name.find('\0')), reader_.read<U32>()});
      return std::nullopt;
    });
    return chromosomes;
  }

  /// The position and size of each block that overlaps `span`.
  std::vector<std::array<std::int64_t, 2>> blocks_in(const ZoomLevel& level, U32 id, Span span) const {
    std::vector<std::array<std::int64_t, 2>> blocks;
    reader_.seek(level.index_position);
    walk_tree(reader_, level.index_position + 48, [&](bool is_leaf) -> std::optional<std::int64_t> {
      const auto [first_id, start, last_id, end] = reader_.read<std::array<U32, 4>>();
      const bool overlaps = std::pair<U32, Bp>(first_id, start) < std::pair(id, span.end) &&
                            std::pair<U32, Bp>(last_id, end) > std::pair(id, span.start);
      const auto position = reader_.read<std::int64_t>();
      if (!is_leaf) return overlaps ? std::optional(position) : std::nullopt;
      if (const auto size = reader_.read<std::int64_t>(); overlaps) blocks.push_back({position, size});
      return std::nullopt;
    });
    return blocks;
  }

  void visit_signal(const std::string& chromosome, Span span, Bp detail, const PieceVisitor& visit,
                    const Job& job) const override {
    const auto index = names_->find(chromosome);
    if (!index) return;
    const ZoomLevel level = std::ranges::max(
        levels_, {}, [&](const ZoomLevel& zoom) { return zoom.reduction <= detail ? zoom.reduction : -1; });
    const std::scoped_lock lock(mutex_);
    for (const auto& [position, size] : blocks_in(level, ids_[*index], span)) {
      job.check();
      reader_.seek(position);
      const std::string stored = reader_.bytes(size);
      try {
        const ByteCursor block(compressed_ ? inflate(stored) : stored);
        if (level.reduction > 0) {
          decode_summaries(block, ids_[*index], visit);
        } else {
          decode_section(block, ids_[*index], visit);
        }
      } catch (const std::out_of_range&) {
        reader_.require(false);
      }
    }
  }

  mutable std::mutex mutex_;
  mutable FileReader reader_;
  bool compressed_ = false;
  std::vector<ZoomLevel> levels_;
  GenomePtr names_;
  std::vector<U32> ids_;
};

}  // namespace

AnnotationPtr read_bigwig(const std::filesystem::path& file) { return std::make_shared<BigWig>(file); }

}  // namespace hiclens
