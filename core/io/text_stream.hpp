#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "base/fields.hpp"
#include "base/job.hpp"

struct gzFile_s;
struct UConverter;

namespace hiclens {

/// Whole lines of a file, and the number of the line before the first of them.
struct TextBlock {
  std::string text;
  std::size_t lines_before = 0;
};

/// Reads a plain, gzipped or bgzipped text file as UTF-8, in blocks of whole lines.
class TextStream {
 public:
  explicit TextStream(std::filesystem::path file);

  /// About `bytes` of text; empty at the end of the file.
  [[nodiscard]] TextBlock next(std::size_t bytes = 1 << 20);
  /// The share of the file on disk that has been read.
  [[nodiscard]] double progress() const;

 private:
  struct Close {
    void operator()(gzFile_s* file) const;
    void operator()(UConverter* converter) const;
  };

  /// Appends up to `bytes`; false at the end of the file.
  bool read_more(std::string& text, std::size_t bytes);

  void convert(std::string& text, std::size_t from);

  std::filesystem::path path_;
  std::unique_ptr<gzFile_s, Close> file_;
  /// Set if the file starts with a byte order mark.
  std::unique_ptr<UConverter, Close> converter_;
  double size_ = 0;
  std::string unfinished_line_;
  std::size_t lines_ = 0;
};

/// Calls `visit(line, number)` for each line that is neither blank nor a # comment, in order.
template <typename Visit>
void for_each_line(const std::filesystem::path& file, const Job& job, Visit visit) {
  TextStream stream(file);
  for (TextBlock block = stream.next(); !block.text.empty(); block = stream.next()) {
    for (Lines lines(block.text); lines.next();) {
      if (is_blank(lines.line()) || lines.line().starts_with('#')) continue;
      visit(lines.line(), block.lines_before + lines.number());
    }
    job.progress(stream.progress());
  }
}

/// The whole of a sheet or a list of sizes, of up to 64 MB.
[[nodiscard]] std::string read_small_text(const std::filesystem::path& file);

/// Refuses a file for one of its lines, quoting the line's start.
[[noreturn]] void refuse_line(const std::filesystem::path& file, std::size_t number, std::string_view line,
                              std::string_view fault);

/// The start of `line`, fit to be quoted in a message.
[[nodiscard]] std::string excerpt(std::string_view line);

}  // namespace hiclens
