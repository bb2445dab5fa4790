#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hiclens {

/// A position or a length in base pairs.
using Bp = std::int64_t;

/// The whole of `text` as a finite number, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Reads "40000", "40,000", "40kb" or "1.5 Mb".
[[nodiscard]] std::optional<Bp> parse_bp(std::string_view text);

/// "40 kb", "1.5 Mb": exact, in the largest unit that fits.
[[nodiscard]] std::string format_bp(Bp size);

/// "1,234,567", rounded to a whole number.
[[nodiscard]] std::string format_count(double count);
[[nodiscard]] std::string format_count(std::integral auto count) {
  return format_count(static_cast<double>(count));
}

/// "1 cell", "1,200 cells".
[[nodiscard]] std::string counted(double count, std::string_view noun);
[[nodiscard]] std::string counted(std::integral auto count, std::string_view noun) {
  return counted(static_cast<double>(count), noun);
}

/// "12 s", "4 min", "1.5 h".
[[nodiscard]] std::string format_duration(double seconds);

/// "16 MB", "1.2 GB".
[[nodiscard]] std::string format_bytes(double bytes);

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// The first `most` words joined by commas, then "and 3 more".
[[nodiscard]] std::string listed(const std::vector<std::string>& words, std::size_t most = 12);

}  // namespace hiclens
