#include <unicode/unistr.h>

#include <cmath>
#include <cstring>
#include <format>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "io/binary.hpp"
#include "io/models/pickle.hpp"
#include "io/sheets/sheet_rows.hpp"

namespace hiclens {
namespace {

using Kind = PickleValue::Kind;
using Column = std::vector<std::string>;

constexpr std::size_t largest_pickle = 64 << 20;
/// A pickle can name one value again and again.
constexpr std::size_t most_text = 4 * largest_pickle;

template <typename Number>
std::string number_text(Number number) {
  return std::isnan(static_cast<double>(number)) ? "" : std::format("{}", number);
}

template <typename Number>
std::string stored_number(std::string_view bytes) {
  return number_text(ByteCursor(bytes).take<Number>());
}

std::string utf32_text(std::string_view bytes) {
  std::vector<UChar32> letters(bytes.size() / sizeof(UChar32));
  std::memcpy(letters.data(), bytes.data(), bytes.size());
  std::erase(letters, 0);
  std::string text;
  return icu::UnicodeString::fromUTF32(letters.data(), static_cast<std::int32_t>(letters.size()))
      .toUTF8String(text);
}

/// The elements of a NumPy array, whose type is named as "U12", "i8" or "f4".
Column array_elements(const PickleValue& dtype, std::string_view bytes) {
  static const std::map<std::string, std::string (*)(std::string_view)> numbers{
      {"b1", stored_number<std::uint8_t>},  {"i1", stored_number<std::int8_t>},
      {"i2", stored_number<std::int16_t>},  {"i4", stored_number<std::int32_t>},
      {"i8", stored_number<std::int64_t>},  {"u1", stored_number<std::uint8_t>},
      {"u2", stored_number<std::uint16_t>}, {"u4", stored_number<std::uint32_t>},
      {"u8", stored_number<std::uint64_t>}, {"f4", stored_number<float>},
      {"f8", stored_number<double>}};
  const std::string& type = dtype.items.at(0)->text;
  const double width =
      parse_number(type.substr(1)).value_or(0) * (type.starts_with('U') ? sizeof(UChar32) : 1);
  const bool is_big_endian = dtype.state != nullptr && dtype.state->items.at(1)->text == ">";
  if (width < 1 || width > largest_pickle || width != std::floor(width) || is_big_endian ||
      bytes.size() % std::llround(width) != 0)
    throw std::out_of_range("array");
  Column elements;
  for (; !bytes.empty(); bytes.remove_prefix(std::llround(width))) {
    const std::string_view element = bytes.substr(0, std::llround(width));
    if (type.starts_with('S')) {
      elements.emplace_back(element.substr(0, element.find('\0')));
    } else {
      elements.push_back(type.starts_with('U') ? utf32_text(element) : numbers.at(type)(element));
    }
  }
  return elements;
}

std::string text_of(const PickleValue& value) {
  if (value.kind == Kind::integer) return number_text(value.integer);
  if (value.kind == Kind::real) return number_text(value.real);
  if (value.kind == Kind::text || value.kind == Kind::other) return value.text;
  if (!value.text.ends_with(".scalar")) throw std::out_of_range("label");
  return value.items.at(1)->text.empty() ? ""
                                         : array_elements(*value.items.at(0), value.items.at(1)->text).at(0);
}

/// `room` is the bytes that may still be made.
Column column_of(const PickleValue& value, std::size_t& room) {
  // An array's state is a version, its shape, its type, its order, and its bytes or a list.
  const bool is_array = value.kind == Kind::call && value.state != nullptr;
  const PickleValue& data = is_array ? *value.state->items.at(4) : value;
  Column column;
  const auto add = [&](std::string text) {
    const std::size_t bytes = text.size() + sizeof(std::string);
    if (bytes > room) throw std::out_of_range("size");
    room -= bytes;
    column.push_back(std::move(text));
  };
  if (data.kind == Kind::sequence) {
    for (const PickleValue* item : data.items) add(text_of(*item));
  } else {
    std::ranges::for_each(is_array ? array_elements(*value.state->items.at(2), data.text)
                                   : array_elements(*value.items.at(1), value.items.at(0)->text),
                          add);
  }
  return column;
}

SheetRows rows_of(const PickleValue& dictionary) {
  if (dictionary.kind != Kind::dictionary || dictionary.items.empty()) throw std::out_of_range("dictionary");
  SheetRows rows;
  std::size_t room = most_text;
  for (std::size_t at = 0; at < dictionary.items.size(); at += 2) {
    const Column column = column_of(*dictionary.items.at(at + 1), room);
    if (rows.empty()) rows.resize(column.size() + 1);
    const std::string key = text_of(*dictionary.items[at]);
    if (column.size() + 1 != rows.size())
      throw UserError(
          std::format("“{}” has {}, not {}", key, counted(column.size(), "value"), rows.size() - 1));
    rows.front().push_back(key);
    for (std::size_t cell = 0; cell < column.size(); ++cell) rows[cell + 1].push_back(column[cell]);
  }
  return rows;
}

}  // namespace

SheetRows read_label_pickle(const std::filesystem::path& file) {
  constexpr std::string_view remedy = "Save the labels as a CSV file, with a column of the cells' names";
  const std::string bytes = read_bytes(file, largest_pickle);
  try {
    Unpickler pickle(bytes, Unpickler::Content::labels);
    return rows_of(pickle.next());
  } catch (const UserError& error) {
    refuse_file(file, error.what(), remedy);
  } catch (const std::out_of_range&) {
    refuse_file(file, "it is not a pickle of a dictionary of lists, as Higashi's labels are", remedy);
  }
}

}  // namespace hiclens
