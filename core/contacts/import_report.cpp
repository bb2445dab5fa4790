#include "contacts/import_report.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"

namespace hiclens {

double ImportReport::dropped_total() const {
  double total = 0;
  for (const auto& [reason, count] : dropped) total += count;
  return total;
}

void ImportReport::add(const ImportReport& other) {
  constexpr std::size_t most_notes = 10;
  for (const auto& [reason, count] : other.dropped) dropped[reason] += count;
  if (other.rows) rows = rows.value_or(0) + *other.rows;
  if (other.count_sum) count_sum = count_sum.value_or(0) + *other.count_sum;
  if (layout.empty()) layout = other.layout;
  for (const std::string& note : other.notes) {
    if (notes.size() < most_notes && std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
}

std::vector<std::string> ImportReport::describe() const {
  std::vector<std::string> lines;
  if (rows) {
    lines.push_back("Read " + counted(*rows, "row") +
                    (count_sum ? ", whose counts add up to " + format_count(*count_sum) : "") + ".");
  }
  for (const auto& [reason, count] : dropped)
    lines.push_back(std::format("Dropped {}: {}.", format_count(count), reason));
  for (const std::string& note : notes) lines.push_back(note + ".");
  return lines;
}

}  // namespace hiclens
