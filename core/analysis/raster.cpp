#include "analysis/raster.hpp"

#include <cmath>

namespace hiclens {
namespace {

void mark_masked(Raster& raster, std::span<const std::uint8_t> usable) {
  const auto masked = [&](BinRange bins) {
    std::vector<bool> entries((bins.size() + raster.stride - 1) / raster.stride, true);
    for (Bin bin = bins.begin; bin < bins.end; ++bin) {
      if (usable[bin] != 0) entries[(bin - bins.begin) / raster.stride] = false;
    }
    return entries;
  };
  const std::vector<bool> columns = masked(raster.columns);
  auto value = raster.values.begin();
  for (const bool row : masked(raster.rows)) {
    for (const bool column : columns) {
      if ((row || column) && *value == 0) *value = std::nanf("");
      ++value;
    }
  }
}

}  // namespace

Raster rasterise(const ContactMap& map, BinRange rows, BinRange columns, BinCount stride,
                 std::span<const std::uint8_t> usable, const Job& job, Pooling pooling) {
  Raster raster{rows, columns, stride};
  raster.values.resize(static_cast<std::size_t>(raster.width()) * raster.height());
  const auto paint = [&](Bin row, Bin column, double value) {
    if (!rows.contains(row) || !columns.contains(column)) return;
    float& entry = raster.values[raster.index(row, column)];
    entry = pooling == Pooling::mean ? entry + static_cast<float>(value / stride / stride)
                                     : std::max(entry, static_cast<float>(value));
  };
  const auto paint_both_sides = [&](const Pixels& pixels) {
    for (const Pixel& pixel : pixels) {
      paint(pixel.row, pixel.column, pixel.value);
      if (pixel.distance() > 0) paint(pixel.column, pixel.row, pixel.value);
    }
  };
  if (rows.within(columns).empty()) {
    const bool above = rows.begin < columns.begin;
    stream_pixels(map, above ? rows : columns, above ? columns : rows, job, paint_both_sides);
  } else {
    const Bin first = std::min(rows.begin, columns.begin);
    stream_pixels(map, {first, std::min(rows.end, columns.end)},
                  {std::max(rows.begin, columns.begin), std::max(rows.end, columns.end)}, job,
                  paint_both_sides);
  }
  if (!usable.empty()) mark_masked(raster, usable);
  return raster;
}

ValueRange typical_range(const ContactMap& raw, BinRange chromosome, const Job& job) {
  const BinCount reach = std::clamp(chromosome.size() / 2, 2, 128);
  const BinRange far{reach / 2, reach};
  const std::vector<BinRange> blocks = raw.blocks(chromosome);
  const std::size_t step = (blocks.size() / 6) + 1;
  double rows = 0;
  double near_sum = 0;
  double far_sum = 0;
  double largest = 0;
  for (std::size_t at = step / 2; at < blocks.size(); at += step) {
    rows += blocks[at].size();
    for (const Pixel& pixel : raw.fetch(blocks[at], blocks[at].widened(0, reach).within(chromosome), job)) {
      if (pixel.distance() == 1 || pixel.distance() == 2) near_sum += pixel.value / 2;
      if (far.contains(pixel.distance())) far_sum += pixel.value / far.size();
      largest = std::max(largest, pixel.value);
    }
  }
  if (near_sum <= 0) return {};
  // A balanced map's values all lie far below one contact.
  const double high = std::max(1.5 * near_sum / rows, std::min(largest, 1.0));
  return {std::clamp(0.3 * far_sum / rows, high / 10'000, high / 20), high};
}

}  // namespace hiclens
