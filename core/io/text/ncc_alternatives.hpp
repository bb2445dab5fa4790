#pragma once

#include "io/text/parsed_table.hpp"

namespace hiclens {

/// An .ncc line's place among the alternative mappings of one contact.
struct Alternative {
  double group = 0;
  /// In the "size.active" form, a size above 0 opens a group; otherwise a new id does.
  bool sized = false;
  bool active = true;

  [[nodiscard]] static std::optional<Alternative> parse(std::string_view field);
};

/// Leaves one contact for each group of `lines` whose active mappings are one place, and counts the other
/// groups. An end that maps to both homologues of that place gets neither. The table has a contact for each
/// line.
void resolve_alternatives(ParsedTable& table, const std::vector<Alternative>& lines);

}  // namespace hiclens
