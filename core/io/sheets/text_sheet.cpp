#include <unicode/ustring.h>

#include <algorithm>
#include <map>

#include "io/sheets/sheet_rows.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

/// Records, with the line breaks inside quoted fields turned into spaces.
std::vector<std::string> records_of(std::string_view text) {
  std::vector<std::string> records;
  bool open = false;
  for (Lines lines(text); lines.next();) {
    const std::string_view line = lines.line();
    if (open) {
      records.back().append(" ").append(line);
    } else {
      records.emplace_back(line);
    }
    // A quote in the middle of a field, as in 5", opens nothing.
    for (std::size_t at = line.find('"'); at != std::string_view::npos; at = line.find('"', at + 1)) {
      if (open || at == 0 || std::string_view(",;\t|\"").find(line[at - 1]) != std::string_view::npos)
        open = !open;
    }
  }
  std::erase_if(records, is_blank);
  return records;
}

SheetRows split_records(const std::vector<std::string>& records) {
  std::map<char, int> votes;
  for (const std::string& record : records) {
    // Here a label such as "type 1" must not make a line look divided by spaces.
    const char separator = likely_separator(record);
    ++votes[separator == ' ' && record.find(',') != std::string::npos ? ',' : separator];
  }
  const char separator =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
  SheetRows rows;
  Fields fields;
  for (const std::string& record : records) {
    fields.split(record, separator);
    if (fields.size() > 0) rows.push_back(fields.strings());
  }
  return rows;
}

}  // namespace

SheetRows read_text_sheet(const std::filesystem::path& file) {
  const std::string text = read_small_text(file);
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
  if (status == U_INVALID_CHAR_FOUND)
    refuse_file(file, "it has letters in an old encoding that cannot be told for sure",
                "Save it as “CSV UTF-8”");
  const std::vector<std::string> records = records_of(text);
  return records.empty() ? SheetRows() : split_records(records);
}

}  // namespace hiclens
