// FreeXL is not used: it drops the text that openpyxl and others write inside a cell.

#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "io/sheets/sheet_rows.hpp"
#include "io/zip_archive.hpp"

namespace hiclens {
namespace {

constexpr std::size_t largest_workbook = 64 << 20;
/// Bytes, of its XML and again of its fields. That is about 100,000 cells by 100 columns.
constexpr std::size_t most_unpacked = 512 << 20;

/// Some programs put a prefix before each tag.
bool is_named(const pugi::xml_node& node, std::string_view name) {
  const std::string_view tag = node.name();
  return tag.substr(tag.find(':') + 1) == name;
}

pugi::xml_node child_of(const pugi::xml_node& node, std::string_view name) {
  return node.find_child([name](const pugi::xml_node& child) { return is_named(child, name); });
}

/// Text in several fonts is stored as a run for each.
std::string rich_text(const pugi::xml_node& node) {
  std::string text = child_of(node, "t").child_value();
  for (const pugi::xml_node& run : node.children()) {
    if (is_named(run, "r")) text += child_of(run, "t").child_value();
  }
  return text;
}

/// From 0, of a field's address such as AB12. `next` if it has none.
std::size_t column_of(const pugi::xml_node& field, std::size_t next) {
  constexpr std::size_t letters = 26;
  const std::string_view address = field.attribute("r").value();
  std::size_t number = 0;
  for (const char letter : address.substr(0, 3)) {
    if (letter >= 'A' && letter <= 'Z') number = (number * letters) + (letter - 'A') + 1;
  }
  return number > 0 ? number - 1 : next;
}

class WorkbookReader {
 public:
  void read_shared_strings(std::string& xml) {
    for (const pugi::xml_node& item : parse(xml).children()) shared_.push_back(rich_text(item));
  }

  SheetRows read_worksheet(std::string& xml) {
    SheetRows rows;
    for (const pugi::xml_node& row : child_of(parse(xml), "sheetData").children()) {
      std::vector<std::string> fields;
      std::size_t next = 0;
      for (const pugi::xml_node& field : row.children()) {
        const std::size_t column = column_of(field, next);
        next = column + 1;
        const std::string text(trimmed(text_of(field)));
        if (text.empty()) continue;
        use_room(text.size() + (sizeof(std::string) * (next - std::min(next, fields.size()))));
        fields.resize(std::max(fields.size(), next));
        fields[column] = text;
      }
      if (!fields.empty()) rows.push_back(std::move(fields));
    }
    return rows;
  }

 private:
  /// Its root, which lasts until the next call.
  pugi::xml_node parse(std::string& xml) {
    if (!document_.load_buffer_inplace(xml.data(), xml.size(),
                                       pugi::parse_default | pugi::parse_ws_pcdata_single))
      throw std::out_of_range("xml");
    return document_.document_element();
  }

  void use_room(std::size_t bytes) {
    if (bytes > room_) throw std::out_of_range("size");
    room_ -= bytes;
  }

  /// Of a formula, the value that it last had.
  [[nodiscard]] std::string text_of(const pugi::xml_node& field) const {
    const std::string_view type = field.attribute("t").value();
    const pugi::xml_text value = child_of(field, "v").text();
    if (type == "inlineStr") return rich_text(child_of(field, "is"));
    if (type == "s") return shared_.at(value.as_ullong());
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    return value.get();
  }

  pugi::xml_document document_;
  std::vector<std::string> shared_;
  std::size_t room_ = most_unpacked;
};

}  // namespace

std::vector<SheetRows> read_workbook(const std::filesystem::path& file) {
  std::vector<SheetRows> sheets;
  try {
    std::map<std::string, std::string> parts = unzip(read_bytes(file, largest_workbook), most_unpacked);
    WorkbookReader reader;
    if (const auto strings = parts.find("xl/sharedStrings.xml"); strings != parts.end())
      reader.read_shared_strings(strings->second);
    for (auto& [path, xml] : parts) {
      if (path.starts_with("xl/worksheets/") && path.ends_with(".xml"))
        sheets.push_back(reader.read_worksheet(xml));
    }
  } catch (const std::out_of_range&) {
    sheets.clear();
  }
  if (sheets.empty())
    refuse_file(file, "it is not a whole .xlsx workbook of up to 64 MB", "Save its labels as “CSV UTF-8”");
  return sheets;
}

}  // namespace hiclens
