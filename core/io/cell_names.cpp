#include "io/cell_names.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "base/fields.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace hiclens {

std::string without_file_suffixes(std::string name) {
  constexpr std::array<std::string_view, 21> suffixes{
      ".gz",     ".bgz",    ".txt",        ".tsv",           ".csv",     ".pairs",    ".con",
      ".ncc",    ".cool",   ".mcool",      ".scool",         ".hic",     ".bg2",      ".bedpe",
      ".matrix", ".hicpro", ".validpairs", ".allvalidpairs", ".contact", ".contacts", ".coo"};
  while (true) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos || dot == 0 ||
        std::ranges::count(suffixes, lower_case(name.substr(dot))) == 0) {
      return name;
    }
    name.resize(dot);
  }
}

std::string path_safe_name(std::string_view name) {
  constexpr std::string_view reserved = R"(/\:*?"<>|%)";
  std::string safe;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < ' ' || reserved.find(letter) != std::string_view::npos || (letter == '.' && safe.empty())) {
      safe += std::format("%{:02X}", byte);
    } else {
      safe += letter;
    }
  }
  return safe.empty() ? "%" : safe;
}

std::string file_stem_for(std::string_view name) {
  // Bytes. Most disks allow 255 with the ending.
  constexpr std::size_t longest = 250;
  std::string stem = path_safe_name(name);
  if (stem.size() <= longest) return stem;
  const std::string hash = "~" + hash_text(name);
  const auto continues_letter = [](unsigned char byte) { return (byte & 0xC0U) == 0x80U; };
  std::size_t end = longest - hash.size();
  while (end > 0 && continues_letter(stem[end])) --end;
  return stem.substr(0, end) + hash;
}

std::string unused_name(const std::string& wanted, std::set<std::string>& taken) {
  std::string name = wanted;
  for (int copy = 2; !taken.insert(lower_case(name)).second; ++copy)
    name = std::format("{}_{}", wanted, copy);
  return name;
}

bool natural_less(std::string_view a, std::string_view b) {
  const auto take_number = [](std::string_view& text) {
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return std::pair(digits.size(), digits);
  };
  const bool if_equal = a < b;
  while (!a.empty() && !b.empty()) {
    if (starts_with_digit(a) && starts_with_digit(b)) {
      const auto first = take_number(a);
      const auto second = take_number(b);
      if (first != second) return first < second;
    } else if (a.front() != b.front()) {
      return a.front() < b.front();
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? if_equal : a.empty();
}

}  // namespace hiclens
