#include "io/text/table_head.hpp"

#include <algorithm>

#include "io/text/numbers.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

constexpr std::size_t most_sample_bytes = 1 << 20;

/// A spreadsheet divides and pads a comment with its separator.
std::vector<std::string> words_of(std::string text, std::string_view separators) {
  std::ranges::replace_if(
      text, [&](char letter) { return separators.find(letter) != std::string_view::npos; }, ' ');
  Fields fields;
  fields.split(text, ' ');
  return fields.strings();
}

Chromosome parse_chromosome(const std::filesystem::path& file, const NumberedLine& line,
                            const std::string& value) {
  // Bars are also part of names, such as gi|9626243|ref|NC_001416.1|.
  for (const std::string_view separators : {",;\"", ",;\"|"}) {
    const std::vector<std::string> words = words_of(value, separators);
    if (const auto length = words.size() == 2 ? parse_position(words[1]) : std::nullopt)
      return {words[0], static_cast<Bp>(*length)};
  }
  refuse_line(file, line.number, line.text, "is not a chromosome's name and length");
}

void read_comment(const std::filesystem::path& file, const NumberedLine& line, TableHead& head) {
  constexpr std::string_view padding = ",;\"|";
  const std::size_t start = line.text.find('#');
  const std::size_t colon = std::min(line.text.find(':'), line.text.size());
  const std::string key = lower_case(line.text.substr(start, colon - start));
  const std::string value = line.text.substr(std::min(colon + 1, line.text.size()));
  const std::vector<std::string> words = words_of(value, padding);
  if (key == "#chromsize" || key == "#chromosome") {
    head.chromosomes.push_back(parse_chromosome(file, line, value));
  } else if (key == "#genome_assembly") {
    head.assembly = words.empty() ? "" : words.front();
  } else if (key == "#columns") {
    head.column_names = words;
  } else if (key == "#provenance") {
    head.provenance = trimmed(value);
  } else if (key.starts_with("##") && words_of(key, padding).size() > 2 &&
             words_of(key, padding)[1] == "pairs") {
    head.is_pairs = true;
  } else {
    head.last_comment = line.text;
  }
}

}  // namespace

TableHead read_table_head(const std::filesystem::path& file, std::size_t most_lines) {
  TableHead head;
  TextStream stream(file);
  std::size_t bytes = 0;
  const auto enough = [&] {
    return head.lines.size() >= most_lines || (bytes > most_sample_bytes && head.lines.size() > 2);
  };
  while (!enough()) {
    const TextBlock block = stream.next(1 << 14);
    if (block.text.empty()) break;
    for (Lines lines(block.text); !enough() && lines.next();) {
      if (is_blank(lines.line())) continue;
      NumberedLine line{block.lines_before + lines.number(), std::string(lines.line())};
      if (line.text.starts_with('#') || line.text.starts_with("\"#")) {
        read_comment(file, line, head);
      } else {
        bytes += line.text.size();
        head.lines.push_back(std::move(line));
      }
    }
  }
  return head;
}

}  // namespace hiclens
