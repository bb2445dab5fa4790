#pragma once

// Lines and fields of the tables that people bring: sizes, contacts and labels.

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hiclens {

/// Nothing but spaces and separators, as a spreadsheet saves an empty row.
[[nodiscard]] bool is_blank(std::string_view line);

[[nodiscard]] inline bool starts_with_digit(std::string_view text) {
  return !text.empty() && text.front() >= '0' && text.front() <= '9';
}

/// Whether a row that starts so only sums the others.
[[nodiscard]] bool names_total(std::string_view field);

/// A number, also with its thousands grouped by commas ("3,026,514").
[[nodiscard]] std::optional<double> parse_grouped_number(std::string_view text);

/// Tab, semicolon, comma or bar if the line is divided by one; otherwise a space.
[[nodiscard]] char likely_separator(std::string_view line);

/// Walks over lines that end in LF, CRLF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text), ending_(line_ending(text)) {}

  /// The character that ends the lines of `text`.
  [[nodiscard]] static char line_ending(std::string_view text) {
    return text.find('\n') == std::string_view::npos && text.find('\r') != std::string_view::npos ? '\r'
                                                                                                  : '\n';
  }

  bool next();
  [[nodiscard]] std::string_view line() const { return line_; }
  /// From 1.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view line_;
  char ending_;
  std::size_t number_ = 0;
};

/// One line's fields, trimmed and unquoted, without the empty ones at its end.
class Fields {
 public:
  /// A space as `separator` stands for any run of spaces and tabs. The fields point into `line`.
  void split(std::string_view line, char separator);

  [[nodiscard]] int size() const { return static_cast<int>(fields_.size()); }
  /// Empty past the last field.
  [[nodiscard]] std::string_view operator[](int index) const {
    return index < size() ? fields_[index] : std::string_view();
  }

  [[nodiscard]] std::vector<std::string> strings() const { return {fields_.begin(), fields_.end()}; }

 private:
  /// Reads the quoted field that opens at `line[at]`; returns the position after it.
  std::size_t add_quoted(std::string_view line, std::size_t at);

  std::vector<std::string_view> fields_;
  std::deque<std::string> unquoted_;
};

}  // namespace hiclens
