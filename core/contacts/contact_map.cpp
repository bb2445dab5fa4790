#include "contacts/contact_map.hpp"

#include <algorithm>
#include <numeric>

namespace hiclens {
namespace {

constexpr double pixels_per_block = 250'000;

/// Deals pixels into their rows, then sorts each short row: several times faster than one sort.
void sort_by_rows(Pixels& pixels) {
  const auto [lowest, highest] = std::ranges::minmax(pixels, {}, &Pixel::row);
  const std::size_t rows = highest.row - lowest.row + 1;
  if (rows > 8 * pixels.size()) {
    std::ranges::sort(pixels, {}, &Pixel::key);
    return;
  }
  std::vector<std::size_t> next(rows + 1);
  for (const Pixel& pixel : pixels) ++next[pixel.row - lowest.row + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  Pixels dealt(pixels.size());
  for (const Pixel& pixel : pixels) dealt[next[pixel.row - lowest.row]++] = pixel;
  for (std::size_t row = 0, start = 0; row < rows; start = next[row++]) {
    std::ranges::sort(std::span(dealt).subspan(start, next[row] - start), {}, &Pixel::column);
  }
  pixels = std::move(dealt);
}

}  // namespace

void sort_and_merge(Pixels& pixels) {
  if (!std::ranges::is_sorted(pixels, {}, [](const Pixel& pixel) { return pixel.key(); }))
    sort_by_rows(pixels);
  std::size_t kept = 0;
  for (const Pixel& pixel : pixels) {
    if (kept > 0 && pixels[kept - 1].key() == pixel.key()) {
      pixels[kept - 1].value += pixel.value;
    } else if (pixel.value != 0) {
      pixels[kept++] = pixel;
    }
  }
  pixels.resize(kept);
}

Pixels ContactMap::fetch(BinRange rows, BinRange columns, const Job& job) const {
  job.check();
  columns = columns.within({std::max(rows.begin, 0), bins_.size()});
  rows = rows.within({0, columns.end});
  return rows.empty() || columns.empty() ? Pixels() : read(rows, columns, job);
}

std::vector<BinRange> ContactMap::blocks(BinRange rows) const {
  rows = rows.within(bins_.all());
  const Bin step = block_rows();
  std::vector<BinRange> found;
  for (Bin row = rows.begin; row < rows.end; row = found.back().end) {
    // Blocks are counted from a chromosome's start, so the same ones recur and can be cached.
    const BinRange chromosome = bins_.of(bins_.chromosome_of(row));
    const Bin next = row - ((row - chromosome.begin) % step) + step;
    found.push_back({row, std::min({next, chromosome.end, rows.end})});
  }
  return found;
}

Bin ContactMap::block_rows_for(std::size_t pixels) const {
  const double rows = pixels_per_block * bins_.size() / static_cast<double>(pixels + 1);
  return static_cast<Bin>(std::clamp<double>(rows, 1, bins_.size()));
}

SparseMap::SparseMap(Bins bins, Pixels pixels) : ContactMap(std::move(bins)), pixels_(std::move(pixels)) {
  sort_and_merge(pixels_);
  pixels_.shrink_to_fit();
}

Pixels SparseMap::read(BinRange rows, BinRange columns, const Job& /*job*/) const {
  const auto first = std::ranges::lower_bound(pixels_, rows.begin, {}, &Pixel::row);
  const auto last = std::ranges::lower_bound(pixels_, rows.end, {}, &Pixel::row);
  if (columns.begin <= rows.begin && columns.end == bins().size()) return {first, last};
  Pixels found;
  std::copy_if(first, last, std::back_inserter(found),
               [columns](const Pixel& pixel) { return columns.contains(pixel.column); });
  return found;
}

SparseMapPtr in_memory(const MapPtr& map, const Job& job) {
  if (auto sparse = std::dynamic_pointer_cast<const SparseMap>(map)) return sparse;
  Pixels pixels;
  stream_pixels(*map, map->bins().all(), map->bins().all(), job,
                [&](const Pixels& block) { pixels.insert(pixels.end(), block.begin(), block.end()); });
  return std::make_shared<SparseMap>(map->bins(), std::move(pixels));
}

}  // namespace hiclens
