#include "io/text/numbers.hpp"

#include <algorithm>
#include <charconv>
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

/// "1,451,730.5", "1.451.730,5" or "1 451 730" without its thousands marks; empty if it is not such a number.
std::string ungrouped(std::string_view text) {
  const std::size_t leading = std::min(text.find_first_not_of("0123456789"), text.size());
  if (leading == 0 || leading > 3 || text.front() == '0') return {};
  for (const std::string_view mark : {",", ".", " ", "'", "\u00a0", "\u202f"}) {
    std::string digits(text.substr(0, leading));
    std::string_view rest = text.substr(leading);
    for (; rest.starts_with(mark) && rest.size() >= mark.size() + 3; rest.remove_prefix(mark.size() + 3)) {
      digits += rest.substr(mark.size(), 3);
    }
    if (digits.size() > leading && !starts_with_digit(rest)) return digits.append(rest);
  }
  return {};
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
  // Nearly every position is a plain whole number.
  std::uint32_t whole = 0;
  if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
      error == std::errc() && end == text.data() + text.size())
    return whole;
  if (has_three_decimals(text, '.')) return std::nullopt;
  auto number = parse_value(text);
  if (!number) number = parse_value(ungrouped(text));
  if (!number || *number < 0 || *number > 1e15) return std::nullopt;
  const double doubled = 2 * *number;
  return doubled == static_cast<double>(static_cast<Bp>(doubled)) ? number : std::nullopt;
}

bool is_missing_value(std::string_view text) {
  if (text.size() > 4) return false;
  const std::string lower = lower_case(text);
  return lower == "na" || lower == "nan" || lower == "n/a" || lower == "#n/a";
}

std::optional<double> even_step(std::span<const double> numbers) {
  if (numbers.size() < 2 || numbers[1] <= numbers[0]) return std::nullopt;
  const double step = numbers[1] - numbers[0];
  const auto is_out_of_step = [step](double one, double next) { return next - one != step; };
  if (std::ranges::adjacent_find(numbers, is_out_of_step) != numbers.end()) return std::nullopt;
  return step;
}

}  // namespace hiclens
