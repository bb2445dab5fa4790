#pragma once

#include <span>
#include <vector>

#include "contacts/contact_map.hpp"

namespace hiclens {

/// A dense picture of a rectangle of a map, both sides of the diagonal.
struct Raster {
  BinRange rows;
  BinRange columns;
  /// Bins along each side of one entry.
  BinCount stride = 1;
  /// Row by row. NaN where a bin is masked and there is no value.
  std::vector<float> values;

  [[nodiscard]] int width() const { return (columns.size() + stride - 1) / stride; }
  [[nodiscard]] int height() const { return (rows.size() + stride - 1) / stride; }
  [[nodiscard]] std::size_t index(Bin row, Bin column) const {
    return (static_cast<std::size_t>((row - rows.begin) / stride) * width()) +
           ((column - columns.begin) / stride);
  }
};

/// How the pixels of one entry become its value. With the largest, a lone contact stays visible.
enum class Pooling : std::uint8_t { largest, mean };

/// `usable` has 0 for masked bins, or is empty.
[[nodiscard]] Raster rasterise(const ContactMap& map, BinRange rows, BinRange columns, BinCount stride,
                               std::span<const std::uint8_t> usable, const Job& job,
                               Pooling pooling = Pooling::largest);

/// The values that a colour scale should span.
struct ValueRange {
  double low = 0.01;
  double high = 1;

  bool operator==(const ValueRange&) const = default;
};

/// From below the mean count about a hundred bins off the diagonal to a little above that beside it, and
/// at least to one contact. It does not depend on the view, so colours hold still while panning.
[[nodiscard]] ValueRange typical_range(const ContactMap& raw, BinRange chromosome, const Job& job);

}  // namespace hiclens
