#pragma once

// What one field of a table could be, by its looks.

#include <optional>
#include <string_view>

#include "base/text.hpp"

namespace hiclens {

/// Also "NA".
[[nodiscard]] bool is_number(std::string_view field);
[[nodiscard]] bool is_text(std::string_view field);
[[nodiscard]] bool is_position(std::string_view field);
[[nodiscard]] bool is_chromosome(std::string_view field);
[[nodiscard]] bool is_strand(std::string_view field);
[[nodiscard]] bool is_pair_type(std::string_view field);
/// Six or more bases, perhaps in several parts, or with a number after them: "ACGTAC+TTGACC", "ACGTACGT-1".
[[nodiscard]] bool is_barcode(std::string_view field);
/// The longest part of a read's name that is a barcode of at least eight bases; empty if there is none.
[[nodiscard]] std::string_view barcode_in(std::string_view read_name);

struct LocusField {
  std::string_view chromosome;
  Bp start = 0;
  std::optional<Bp> end;
  /// dip-c's 0, 1 or point; otherwise empty.
  std::string_view phase;
};

/// Reads "chr1:1000", "chr1:1000-2000", "chr1-1000", "chr1_1000_2000", or dip-c's "1,1000,0".
[[nodiscard]] std::optional<LocusField> parse_locus(std::string_view field);
[[nodiscard]] inline bool is_locus(std::string_view field) { return parse_locus(field).has_value(); }

}  // namespace hiclens
