#include "base/fields.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hiclens {

bool is_blank(std::string_view line) {
  return line.find_first_not_of(" \t\r,;|\"") == std::string_view::npos;
}

bool names_total(std::string_view field) {
  const std::string word = lower_case(field.substr(0, field.find(':')));
  return word == "total" || word == "totals" || word == "sum" || word == "grand total";
}

std::optional<double> parse_grouped_number(std::string_view text) {
  if (const auto plain = parse_number(text)) return plain;
  if (text.find(',') == std::string_view::npos || text.starts_with('0') ||
      text.find_first_not_of("0123456789,") != std::string_view::npos) {
    return std::nullopt;
  }
  const auto grouped = parse_bp(text);
  return grouped ? std::optional(static_cast<double>(*grouped)) : std::nullopt;
}

char likely_separator(std::string_view line) {
  std::string outside_quotes;
  bool quoted = false;
  for (const char letter : line) {
    quoted = quoted != (letter == '"');
    if (!quoted) outside_quotes += letter;
  }
  // The two bars of a matrix's label, such as 7|ce10|chrX:1-10001, divide nothing.
  if (std::ranges::count(outside_quotes, '|') == 2 &&
      outside_quotes.find(':', outside_quotes.rfind('|')) != std::string::npos)
    std::erase(outside_quotes, '|');
  for (const char separator : {'\t', ';', '|'}) {
    if (outside_quotes.find(separator) != std::string::npos) return separator;
  }
  // Commas also stand inside fields ("A1,A8", "3,026,514"); a table that they divide has one
  // straight after its first field.
  const std::string_view text = trimmed(outside_quotes);
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return ' ';
  const std::string_view first = trimmed(text.substr(0, comma));
  const std::size_t space = first.find(' ');
  return space != std::string_view::npos && starts_with_digit(trimmed(first.substr(space))) ? ' ' : ',';
}

bool Lines::next() {
  if (rest_.empty()) return false;
  const std::size_t end = std::min(rest_.find(ending_), rest_.size());
  line_ = rest_.substr(0, end);
  if (line_.ends_with('\r')) line_.remove_suffix(1);
  rest_.remove_prefix(std::min(end + 1, rest_.size()));
  ++number_;
  return true;
}

void Fields::split(std::string_view line, char separator) {
  fields_.clear();
  unquoted_.clear();
  const char also = separator == ' ' ? '\t' : separator;
  for (std::size_t at = 0; at < line.size(); ++at) {
    while (at < line.size() && (line[at] == ' ' || (separator == ' ' && line[at] == '\t'))) ++at;
    const bool quoted = at < line.size() && line[at] == '"';
    if (quoted) at = add_quoted(line, at);
    const std::size_t start = at;
    while (at < line.size() && line[at] != separator && line[at] != also) ++at;
    std::size_t end = at;
    while (end > start && line[end - 1] == ' ') --end;
    if (!quoted) fields_.emplace_back(line.data() + start, end - start);
  }
  while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
}

std::size_t Fields::add_quoted(std::string_view line, std::size_t at) {
  std::string& field = unquoted_.emplace_back();
  for (++at; at < line.size(); ++at) {
    // A doubled quote stands for one.
    if (line[at] == '"') {
      if (!line.substr(++at).starts_with('"')) break;
    }
    field += line[at];
  }
  fields_.push_back(trimmed(field));
  return at;
}

}  // namespace hiclens
