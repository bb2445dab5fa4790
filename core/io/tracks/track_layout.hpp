#pragma once

#include <filesystem>

#include "base/fields.hpp"
#include "genome/annotation.hpp"

namespace hiclens {

/// What a text track is, as its first rows show.
struct TrackLayout {
  enum class Format : std::uint8_t {
    bed,
    bed12,
    bedpe,
    bedgraph,
    /// Dip-C's tables: chromosome, the centre of a bin, value.
    points,
    gtf
  };

  Format format = Format::bed;
  char separator = '\t';
  /// From 1. Above it stand titles and a header.
  std::size_t first_row_line = 0;
};

[[nodiscard]] TrackLayout detect_track_layout(const std::filesystem::path& file);

/// A setting for a genome browser.
[[nodiscard]] inline bool is_track_line(std::string_view line) {
  return line.starts_with("track") || line.starts_with("browser");
}

/// As bedtools, pandas and R write a bin without a value.
[[nodiscard]] bool is_gap_in_signal(std::string_view field);

/// BED12's blocks, counted from the row's start. Nothing if its last three columns are not those.
[[nodiscard]] std::optional<std::vector<Span>> parse_blocks(const Fields& row);

[[noreturn]] void refuse_as_no_track(const std::filesystem::path& file);

}  // namespace hiclens
