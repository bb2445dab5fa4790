#pragma once

#include <filesystem>
#include <string>

#include "io/cooler/cooler_writer.hpp"

namespace hiclens {

/// `text` as one field of a tab-separated file. What a spreadsheet would run as a formula gets a
/// leading apostrophe, and quotes protect tabs, line breaks and quotes.
[[nodiscard]] std::string table_field(std::string_view text);

/// In full, or "nan".
[[nodiscard]] std::string table_number(double value);

/// One pixel a line, as chrom1, start1, end1, chrom2, start2, end2, count (and raw_count for a
/// prediction), below comments that hold the provenance and the chromosomes' sizes.
void write_pixel_table(const std::filesystem::path& file, const CoolerContent& content, const Job& job);

}  // namespace hiclens
