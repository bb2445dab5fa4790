#include "io/text/table_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <format>

#include "base/files.hpp"

namespace hiclens {
namespace {

template <typename Number>
void append(std::string& text, Number number, char ending) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  text += ending;
}

void append_value(std::string& text, double value, char ending) {
  if (value == static_cast<double>(static_cast<std::int32_t>(std::clamp(value, -1e9, 2e9)))) {
    append(text, static_cast<std::int32_t>(value), ending);  // never as 1e+06
  } else if (value == static_cast<float>(value)) {
    append(text, static_cast<float>(value), ending);
  } else {
    append(text, value, ending);
  }
}

}  // namespace

std::string table_field(std::string_view text) {
  std::string field(text);
  if (!field.empty() && std::string_view("=+-@\t\r").find(field.front()) != std::string_view::npos)
    field.insert(0, "'");
  if (field.find_first_of("\t\r\n\"") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char letter : field) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string table_number(double value) { return std::isnan(value) ? "nan" : std::format("{}", value); }

void write_pixel_table(const std::filesystem::path& file, const CoolerContent& content, const Job& job) {
  const Bins& bins = content.values->bins();
  OutputFile output(file);
  std::string head = std::format("#provenance: {}\n", content.metadata);
  std::vector<std::string> names;
  for (const Chromosome& chromosome : bins.genome().chromosomes()) {
    names.push_back(table_field(chromosome.name));
    head += std::format("#chromsize: {} {}\n", names.back(), chromosome.length);
  }
  output.write(head + "chrom1\tstart1\tend1\tchrom2\tstart2\tend2\tcount" +
               (content.raw_counts ? "\traw_count\n" : "\n"));

  const std::vector<BinRange> blocks = content.values->blocks(bins.all());
  job.pipeline(
      blocks.size(),
      [&](std::size_t block) {
        const auto [pixels, raw_counts] = content.fetch(blocks[block], job.alone());
        std::string text;
        for (std::size_t at = 0; const Pixel& pixel : pixels) {
          for (const Bin bin : {pixel.row, pixel.column}) {
            const Region region = bins.region_of(bin);
            text.append(names[region.chromosome]) += '\t';
            append(text, region.start, '\t');
            append(text, region.end, '\t');
          }
          append_value(text, pixel.value, content.raw_counts ? '\t' : '\n');
          if (content.raw_counts) append_value(text, raw_counts[at++], '\n');
        }
        return text;
      },
      [&](const std::string& text) { output.write(text); });
  output.commit();
}

}  // namespace hiclens
