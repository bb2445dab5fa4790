#pragma once

// Numbers as pipelines and spreadsheets write them in tables.

#include <optional>
#include <span>
#include <string_view>

namespace hiclens {

/// A position: whole or half, also with thousands marks or a decimal comma.
[[nodiscard]] std::optional<double> parse_position(std::string_view text);
/// A count or another value, also with a decimal comma where that cannot be a thousands mark.
[[nodiscard]] std::optional<double> parse_value(std::string_view text);
/// "NA", "nan" and the like.
[[nodiscard]] bool is_missing_value(std::string_view text);
/// The step by which two or more numbers rise, as an index does; none if they rise unevenly or not at all.
[[nodiscard]] std::optional<double> even_step(std::span<const double> numbers);

}  // namespace hiclens
