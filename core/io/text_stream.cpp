#include "io/text_stream.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#define WITH_GZFILEOP
#include <zlib-ng.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"

namespace hiclens {
namespace {

constexpr std::size_t longest_line = 64 << 20;

/// A bgzip file that is cut between two blocks is still valid gzip; only its last block tells.
void require_bgzip_ending(const std::filesystem::path& file) {
  using namespace std::string_view_literals;
  const std::string head = read_bytes(file, 14);
  if (!head.starts_with("\x1f\x8b\x08\x04") || !head.ends_with("BC")) return;
  constexpr auto empty_block_tail = "BC\x02\0\x1b\0\x03\0\0\0\0\0\0\0\0\0"sv;
  std::string tail(empty_block_tail.size(), '\0');
  std::ifstream(file, std::ios::binary)
      .seekg(-std::ssize(tail), std::ios::end)
      .read(tail.data(), std::ssize(tail));
  if (tail != empty_block_tail) refuse_damaged(file, "its last bgzip block is missing");
}

}  // namespace

void TextStream::Close::operator()(gzFile_s* file) const { zng_gzclose(file); }

void TextStream::Close::operator()(UConverter* converter) const { ucnv_close(converter); }

TextStream::TextStream(std::filesystem::path file) : path_(std::move(file)) {
  require_bgzip_ending(path_);
  size_ = static_cast<double>(std::filesystem::file_size(path_));
  file_.reset(zng_gzopen(path_.string().c_str(), "rbe"));
  if (!file_) refuse_file(path_, "the file cannot be read", "Check its permissions");
  zng_gzbuffer(file_.get(), 1 << 15);
}

bool TextStream::read_more(std::string& text, std::size_t bytes) {
  const std::size_t before = text.size();
  text.resize(before + bytes);
  const int got = zng_gzread(file_.get(), &text[before], static_cast<unsigned>(bytes));
  int status = Z_OK;
  zng_gzerror(file_.get(), &status);
  if (got < 0 || status != Z_OK) {
    refuse_damaged(path_, status == Z_BUF_ERROR ? "its gzip data ends too early" : "it cannot be unpacked");
  }
  text.resize(before + got);
  if (zng_gztell(file_.get()) == got) {
    UErrorCode error = U_ZERO_ERROR;
    std::int32_t mark_bytes = 0;
    if (const char* encoding = ucnv_detectUnicodeSignature(text.data(), got, &mark_bytes, &error)) {
      converter_.reset(ucnv_open(encoding, &error));
      text.erase(0, mark_bytes);
    }
  }
  if (converter_) convert(text, before);
  return static_cast<std::size_t>(got) == bytes;
}

void TextStream::convert(std::string& text, std::size_t from) {
  std::u16string wide(text.size() - from + 2, u'\0');
  const char* source = text.data() + from;
  char16_t* end = wide.data();
  UErrorCode error = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &end, end + wide.size(), &source, text.data() + text.size(), nullptr, 0,
                 &error);
  text.resize(from);
  icu::UnicodeString(wide.data(), static_cast<std::int32_t>(end - wide.data())).toUTF8String(text);
}

TextBlock TextStream::next(std::size_t bytes) {
  TextBlock block{std::exchange(unfinished_line_, {}), lines_};
  std::string& text = block.text;
  for (; read_more(text, bytes); bytes *= 2) {
    // The last byte is left out: it may be the first half of a CRLF.
    const std::string_view sure(text.data(), text.size() - 1);
    if (const std::size_t end = sure.rfind(Lines::line_ending(sure)); end != std::string::npos) {
      unfinished_line_ = text.substr(end + 1);
      text.resize(end + 1);
      break;
    }
    if (text.size() > longest_line || text.find('\0') != std::string::npos) break;
  }
  if (const bool binary = text.find('\0') != std::string::npos; binary || text.size() > longest_line) {
    if (lines_ > 0) refuse_damaged(path_, std::format("it stops being text after line {}", lines_));
    throw NotContacts(about_file(path_, "this is neither a contact map nor a table in plain text",
                                 "Open a .cool, .hic or pairs file, or save the table as CSV UTF-8"));
  }
  lines_ += std::ranges::count(text, Lines::line_ending(text));
  return block;
}

double TextStream::progress() const { return static_cast<double>(zng_gzoffset(file_.get())) / size_; }

std::string read_small_text(const std::filesystem::path& file) {
  TextStream stream(file);
  std::string text;
  for (TextBlock block = stream.next(); !block.text.empty(); block = stream.next()) {
    text += block.text;
    if (text.size() > longest_line)
      refuse_file(file, "it has over 64 MB of text", "Check that it is the right file");
  }
  return text;
}

std::string excerpt(std::string_view line) {
  constexpr std::size_t most = 60;
  std::string shown(trimmed(line.substr(0, most)));
  std::ranges::replace_if(shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
  return line.size() > most ? shown + "…" : shown;
}

void refuse_line(const std::filesystem::path& file, std::size_t number, std::string_view line,
                 std::string_view fault) {
  refuse_file(file, std::format("line {} (“{}”) {}", number, excerpt(line), fault),
              "Correct that line, or copy the file again if it was cut short");
}

}  // namespace hiclens
