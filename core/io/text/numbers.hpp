#pragma once

// Numbers as pipelines and spreadsheets write them in tables.

#include <optional>
#include <string_view>

namespace hiclens {

/// A position: whole or half, also with thousands marks or a decimal comma.
[[nodiscard]] std::optional<double> parse_position(std::string_view text);
/// A count or another value, also with a decimal comma where that cannot be a thousands mark.
[[nodiscard]] std::optional<double> parse_value(std::string_view text);
/// "NA", "nan" and the like.
[[nodiscard]] bool is_missing_value(std::string_view text);

}  // namespace hiclens
