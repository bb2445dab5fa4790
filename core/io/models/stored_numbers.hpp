#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace hiclens {

enum class NumberType : std::uint8_t { float64, float32, float16, bfloat16, int64 };

[[nodiscard]] inline std::size_t size_of(NumberType type) {
  return std::array<std::size_t, 5>{8, 4, 2, 2, 8}.at(static_cast<std::size_t>(type));
}

/// Number `index` of `bytes`, which must hold it. Throws std::out_of_range unless it is finite.
[[nodiscard]] inline float number_at(std::string_view bytes, std::size_t index, NumberType type) {
  static_assert(std::endian::native == std::endian::little);
  const auto load = [&]<typename Number>(Number number) {
    std::memcpy(&number, &bytes[index * sizeof number], sizeof number);
    return number;
  };
  float value = 0;
  if (type == NumberType::float64) value = static_cast<float>(std::clamp(load(0.0), -1e38, 1e38));
  if (type == NumberType::float32) value = load(0.0F);
  if (type == NumberType::float16)
    value = static_cast<float>(std::bit_cast<Eigen::half>(load(std::uint16_t{})));
  if (type == NumberType::bfloat16) value = std::bit_cast<float>(std::uint32_t{load(std::uint16_t{})} << 16U);
  if (type == NumberType::int64) value = static_cast<float>(load(std::int64_t{}));
  if (!std::isfinite(value)) throw std::out_of_range("a weight is not a number");
  return value;
}

}  // namespace hiclens
