#include "io/text/table_layout.hpp"

#include <algorithm>
#include <format>

#include "base/fields.hpp"
#include "io/text/field_kinds.hpp"

namespace hiclens {
namespace {

/// The numbers, from 1, of the columns whose role is `wanted`.
std::vector<std::string> numbers_of(const TableLayout& layout, bool (*wanted)(Role)) {
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < layout.columns.size(); ++at) {
    if (wanted(layout.columns[at].role)) numbers.push_back(std::to_string(at + 1));
  }
  return numbers;
}

}  // namespace

bool tells_place(Role role) { return role >= Role::chromosome1 && role <= Role::locus2; }

int TableLayout::column_of(Role role) const {
  const auto found = std::ranges::find(columns, role, &TableColumn::role);
  return found == columns.end() ? -1 : static_cast<int>(found - columns.begin());
}

std::vector<Role> TableLayout::roles() const {
  std::vector<Role> all(columns.size());
  std::ranges::transform(columns, all.begin(), &TableColumn::role);
  return all;
}

bool TableLayout::may_hold_many_cells() const {
  return matrix_labels || has(Role::cell_count) ||
         std::ranges::any_of(columns, tells_cell, &TableColumn::role);
}

bool TableLayout::is_row(std::string_view line, std::size_t number) const {
  return number >= first_row_line && !line.starts_with('#') && !is_blank(line) && line != header_line;
}

bool TableLayout::has_both_ends(const Row& row) const {
  const auto holds = [&](Role role, bool (*fits)(std::string_view)) {
    const int column = column_of(role);
    return column >= 0 && column < std::ssize(row) && fits(row[column]);
  };
  const bool second_has_chromosome = has(Role::chromosome1) || has(Role::chromosome2) || has(Role::locus2);
  return names_chromosomes() == second_has_chromosome &&
         (holds(Role::position1, is_position) || holds(Role::locus1, is_locus)) &&
         (holds(Role::position2, is_position) || holds(Role::locus2, is_locus));
}

std::string TableLayout::describe_column(int column) const {
  const std::string& name = columns[column].name;
  return std::format("column {}{}", column + 1, name.empty() ? "" : " (" + name + ")");
}

std::string TableLayout::describe() const {
  std::string text = format;
  const auto add = [&](std::string_view what, bool (*wanted)(Role)) {
    const std::vector<std::string> numbers = numbers_of(*this, wanted);
    if (!numbers.empty())
      text += std::format(", {} in column{} {}", what, numbers.size() > 1 ? "s" : "", listed(numbers));
  };
  add("loci", tells_place);
  add("counts", [](Role role) { return role == Role::count; });
  add("cells", tells_cell);
  return text;
}

std::string TableLayout::describe_unused() const {
  std::vector<std::string> unused;
  for (int at = 0; at < std::ssize(columns); ++at) {
    if (columns[at].role == Role::unused) unused.push_back(describe_column(at));
  }
  return unused.empty() ? "" : "Not used: " + listed(unused);
}

}  // namespace hiclens
