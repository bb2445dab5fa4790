#include "io/tracks/track_layout.hpp"

#include <algorithm>
#include <cmath>

#include "io/text/numbers.hpp"
#include "io/text/table_head.hpp"
#include "io/text_stream.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;
using Format = TrackLayout::Format;

constexpr std::size_t sample_lines = 2000;
constexpr std::size_t most_title_lines = 10;

bool has_span(const Fields& row, int column) {
  return parse_position(row[column]) && parse_position(row[column + 1]);
}

bool is_point(const Fields& row) {
  const auto position = parse_position(row[1]);
  const auto value = parse_value(row[2]);
  return row.size() == 3 && position && value && (*value < *position || *value != std::floor(*value));
}

/// Also a broken one, which is no title.
bool is_row(const Fields& row) {
  constexpr double least_start = 1000;
  constexpr double least_end = 10'000;
  return has_span(row, 1) || is_point(row) || (has_span(row, 3) && row.size() >= 9) ||
         parse_position(row[1]) >= least_start || parse_position(row[2]) >= least_end;
}

/// How many of a track's first rows look like what.
struct Tally {
  int rows = 0;
  int gtf = 0;
  int points = 0;
  int pairs = 0;
  int blocks = 0;
  int values = 0;
  int gaps = 0;
  /// The fourth column counts up, as numbers that name the rows do.
  bool counts_up = true;
  double last_value = -1;

  void add(const Fields& row) {
    ++rows;
    if (!has_span(row, 1) && has_span(row, 3) && row.size() >= 9) ++gtf;
    if (is_point(row)) ++points;
    // A BED file may have numbers after its names, but its names are no chromosomes.
    const bool names_chromosome =
        row[3] == row[0] ||
        (lower_case(row[3]).starts_with("chr") && row[3].find(':') == std::string_view::npos) ||
        (starts_with_digit(row[0]) && row[3].size() <= 2 && parse_position(row[4]) >= 10'000);
    if (has_span(row, 4) && names_chromosome) ++pairs;
    if (row.size() >= 12 && parse_blocks(row)) ++blocks;
    if (row.size() <= 4 && is_gap_in_signal(row[3])) ++gaps;
    if (const auto value = row.size() == 4 ? parse_value(row[3]) : std::nullopt) {
      ++values;
      counts_up = counts_up && *value > last_value && *value == std::floor(*value);
      last_value = *value;
    }
  }

  [[nodiscard]] Format format(const fs::path& file) const {
    const auto most = [this](int count) { return 2 * count >= rows; };
    if (most(gtf)) return Format::gtf;
    if (2 * points > rows) return Format::points;
    if (most(pairs)) return Format::bedpe;
    if (most(blocks)) return Format::bed12;
    const std::string name = lower_case(file.filename().string());
    const bool is_named_bed = name.ends_with(".bed") || name.ends_with(".bed.gz");
    // A chromosome can start with a long gap.
    const bool is_named_bedgraph = name.find(".bedgraph") != std::string::npos;
    const bool has_values = most(values + gaps) && (values > 0 || (is_named_bedgraph && rows > 100));
    const bool are_names = is_named_bed && counts_up && values > 1;
    return has_values && !are_names ? Format::bedgraph : Format::bed;
  }
};

}  // namespace

bool is_gap_in_signal(std::string_view field) {
  const std::string word = lower_case(field.starts_with('-') ? field.substr(1) : field);
  return word.empty() || word == "." || word == "inf" || word == "infinity" || is_missing_value(word);
}

std::optional<std::vector<Span>> parse_blocks(const Fields& row) {
  Fields sizes;
  Fields offsets;
  sizes.split(row[10], ',');
  offsets.split(row[11], ',');
  if (parse_position(row[9]) != sizes.size() || sizes.size() != offsets.size()) return std::nullopt;
  std::vector<Span> blocks;
  for (int at = 0; at < sizes.size(); ++at) {
    const auto size = parse_position(sizes[at]);
    const auto offset = parse_position(offsets[at]);
    if (!size || !offset || *offset + *size >= max_chromosome_length) return std::nullopt;
    blocks.push_back({static_cast<Bp>(*offset), static_cast<Bp>(*offset + *size)});
  }
  if (!blocks.empty() && blocks.front().start != 0) return std::nullopt;
  return blocks;
}

void refuse_as_no_track(const fs::path& file) {
  refuse_file(file, "no intervals were found in it",
              "Give a BED, bedGraph, bigWig, GTF, BEDPE or FASTA file");
}

TrackLayout detect_track_layout(const fs::path& file) {
  TrackLayout layout;
  Tally tally;
  Fields fields;
  std::size_t titles = 0;
  for (const NumberedLine& line : read_table_head(file, sample_lines).lines) {
    if (line.text.starts_with('>')) break;
    if (is_track_line(line.text)) continue;
    if (tally.rows == 0) layout = {.separator = likely_separator(line.text), .first_row_line = line.number};
    fields.split(line.text, layout.separator);
    if (tally.rows > 0 || is_row(fields)) {
      tally.add(fields);
    } else if (++titles > most_title_lines) {
      break;
    }
  }
  if (tally.rows == 0) refuse_as_no_track(file);
  layout.format = tally.format(file);
  return layout;
}

}  // namespace hiclens
