#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>

namespace hiclens {

std::optional<double> parse_number(std::string_view text) {
  const char* first = text.data();
  const char* last = first + text.size();
  // Nearly every field of a contact table is an integer, which parses several times faster.
  std::int64_t whole = 0;
  if (const auto [end, error] = std::from_chars(first, last, whole); error == std::errc{} && end == last) {
    return static_cast<double>(whole);
  }
  double value = 0;
  const auto [end, error] = std::from_chars(first, last, value);
  if (error != std::errc{} || end != last || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<Bp> parse_bp(std::string_view text) {
  std::string digits = lower_case(text);
  std::erase(digits, ' ');
  // A comma groups thousands; in "1,5Mb" it may be a decimal mark, so that is not read.
  for (auto comma = digits.find(','); comma != std::string::npos; comma = digits.find(',')) {
    digits.erase(comma, 1);
    if (std::min(digits.find_first_not_of("0123456789", comma), digits.size()) != comma + 3) {
      return std::nullopt;
    }
  }
  constexpr std::array<std::pair<std::string_view, double>, 5> units{
      {{"kb", 1e3}, {"mb", 1e6}, {"bp", 1}, {"k", 1e3}, {"m", 1e6}}};
  double scale = 1;
  for (const auto& [suffix, factor] : units) {
    if (!digits.ends_with(suffix)) continue;
    digits.resize(digits.size() - suffix.size());
    scale = factor;
    break;
  }
  const auto number = parse_number(digits);
  if (!number || *number < 0 || *number * scale > 1e12) return std::nullopt;
  return std::llround(*number * scale);
}

std::string format_bp(Bp size) {
  if (size >= 1'000'000) return std::format("{} Mb", static_cast<double>(size) / 1e6);
  if (size >= 1'000) return std::format("{} kb", static_cast<double>(size) / 1e3);
  return std::format("{} bp", size);
}

std::string format_count(double count) {
  std::string digits = std::format("{:.0f}", count);
  for (auto at = std::ssize(digits) - 3; at > (count < 0 ? 1 : 0); at -= 3) digits.insert(at, ",");
  return digits;
}

std::string counted(double count, std::string_view noun) {
  return std::format("{} {}{}", format_count(count), noun, std::round(count) == 1 ? "" : "s");
}

std::string format_duration(double seconds) {
  if (seconds < 90) return std::format("{:.0f} s", std::max(seconds, 1.0));
  if (seconds < 5400) return std::format("{:.0f} min", seconds / 60);
  return std::format("{:.1f} h", seconds / 3600);
}

std::string format_bytes(double bytes) {
  if (bytes < 1e6) return std::format("{:.0f} kB", std::ceil(bytes / 1e3));
  if (bytes < 1e9) return std::format("{:.0f} MB", bytes / 1e6);
  return std::format("{:.1f} GB", bytes / 1e9);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const auto blank = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string listed(const std::vector<std::string>& words, std::size_t most) {
  std::string list;
  for (std::size_t at = 0; at < std::min(words.size(), most); ++at) list += (at > 0 ? ", " : "") + words[at];
  if (words.size() > most) list += std::format(" and {} more", words.size() - most);
  return list;
}

}  // namespace hiclens
