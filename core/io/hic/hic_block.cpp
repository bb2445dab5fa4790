#include "io/hic/hic_block.hpp"

#include <cmath>
#include <limits>

#include "io/binary.hpp"

namespace hiclens {
namespace {

class BlockDecoder {
 public:
  explicit BlockDecoder(std::string_view bytes) : rest_(bytes) {}

  std::vector<HicRecord> decode(int version) && {
    const auto claimed = take<std::int32_t>();
    records_.reserve(std::min<std::size_t>(std::max(claimed, 0), rest_.size() / 2));
    if (version < 7) {
      for (std::int32_t record = 0; record < claimed; ++record) {
        const auto x = take<std::int32_t>();
        const auto y = take<std::int32_t>();
        add(x, y, take<float>());
      }
      return std::move(records_);
    }
    x_offset_ = take<std::int32_t>();
    y_offset_ = take<std::int32_t>();
    float_values_ = take<std::uint8_t>() != 0;
    const bool wide_x = version >= 9 && take<std::uint8_t>() != 0;
    const bool wide_y = version >= 9 && take<std::uint8_t>() != 0;
    const auto layout = take<std::uint8_t>();
    if (layout == 1) {
      read_rows(wide_x, wide_y);
    } else if (layout == 2) {
      read_dense();
    } else {
      throw std::out_of_range("layout");
    }
    return std::move(records_);
  }

 private:
  template <typename Number>
  Number take() {
    return rest_.take<Number>();
  }

  std::int32_t integer(bool wide) { return wide ? take<std::int32_t>() : take<std::int16_t>(); }
  float value() { return float_values_ ? take<float>() : static_cast<float>(take<std::int16_t>()); }

  void add(std::int64_t x, std::int64_t y, float value) {
    x += x_offset_;
    y += y_offset_;
    if (std::min(x, y) < 0 || std::max(x, y) > max_bins) throw std::out_of_range("bin");
    if (value != 0 && std::isfinite(value))
      records_.push_back({static_cast<Bin>(x), static_cast<Bin>(y), value});
  }

  void read_rows(bool wide_x, bool wide_y) {
    for (std::int32_t rows = integer(wide_y); rows > 0; --rows) {
      const std::int32_t y = integer(wide_y);
      for (std::int32_t count = integer(wide_x); count > 0; --count) {
        const std::int32_t x = integer(wide_x);
        add(x, y, value());
      }
    }
  }

  void read_dense() {
    const auto count = take<std::int32_t>();
    const auto width = take<std::int16_t>();
    if (width <= 0) throw std::out_of_range("width");
    for (std::int32_t at = 0; at < count; ++at) {
      const float stored = value();
      if (float_values_ || stored != std::numeric_limits<std::int16_t>::min())
        add(at % width, at / width, stored);
    }
  }

  ByteCursor rest_;
  std::vector<HicRecord> records_;
  std::int32_t x_offset_ = 0;
  std::int32_t y_offset_ = 0;
  bool float_values_ = false;
};

}  // namespace

std::optional<std::vector<HicRecord>> decode_hic_block(std::string_view packed, int version) {
  try {
    return BlockDecoder(inflate(packed)).decode(version);
  } catch (const std::out_of_range&) {
    return std::nullopt;
  }
}

}  // namespace hiclens
