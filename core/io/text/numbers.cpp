#include "io/text/numbers.hpp"

#include <string>

#include "base/fields.hpp"
#include "base/text.hpp"

namespace hiclens {
namespace {

/// As in "1,234" or "1.234", which are a thousand in one country and about one in another.
bool has_three_decimals(std::string_view text, char mark) {
  return text.size() >= 5 && text.size() <= 7 && text[text.size() - 4] == mark && text.front() != '0' &&
         text.find_first_of("eE") == std::string_view::npos;
}

}  // namespace

std::optional<double> parse_value(std::string_view text) {
  if (const auto plain = parse_number(text)) return plain;
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos || has_three_decimals(text, ',')) return std::nullopt;
  if (const auto decimal = parse_number(std::string(text).replace(comma, 1, "."))) return decimal;
  return parse_grouped_number(text);
}

std::optional<double> parse_position(std::string_view text) {
  if (has_three_decimals(text, '.')) return std::nullopt;
  auto number = parse_grouped_number(text);
  if (!number) number = parse_value(text);
  if (!number || *number < 0 || *number > 1e15) return std::nullopt;
  const double doubled = 2 * *number;
  return doubled == static_cast<double>(static_cast<Bp>(doubled)) ? number : std::nullopt;
}

bool is_missing_value(std::string_view text) {
  if (text.size() > 4) return false;
  const std::string lower = lower_case(text);
  return lower == "na" || lower == "nan" || lower == "n/a" || lower == "#n/a";
}

}  // namespace hiclens
