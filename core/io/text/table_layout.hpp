#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/import_options.hpp"

namespace hiclens {

using Row = std::vector<std::string>;
/// A few rows from the top of a table.
using SampleRows = std::vector<Row>;

/// A chromosome, a position, an end or a locus.
[[nodiscard]] bool tells_place(Role role);

struct TableColumn {
  /// How much is known of a column. Any but a `known` one is checked for cells.
  enum class Meaning : std::uint8_t { unknown, read_name, known };

  Role role = Role::unused;
  Meaning meaning = Meaning::unknown;
  /// Its heading, or what the format calls it. May be empty.
  std::string name;
};

/// How a text file is laid out, as worked out from its first lines.
struct TableLayout {
  /// What the format says of its position columns. `settle_coordinates` has the last word.
  enum class Places : std::uint8_t { reads, reads_or_bins, bins_across_genome, fragment_ends };

  /// Empty if it was not recognised.
  std::string format;
  /// Rows of numbers, after this many columns of labels. Otherwise each row is a contact or a pixel.
  std::optional<int> matrix_labels;
  std::vector<TableColumn> columns;
  Places places = Places::reads_or_bins;

  char separator = '\t';
  /// From 1.
  std::size_t first_row_line = 0;
  SampleRows rows;
  /// The line that names the columns, and those names.
  std::string header_line;
  Row header;
  /// Lines above the table that are neither its header nor comments.
  std::vector<std::string> titles;
  std::vector<Chromosome> declared_chromosomes;
  std::string declared_assembly;
  /// As JSON, if HiCLens wrote the table.
  std::string provenance;

  /// The first column with that role, from 0, or -1.
  [[nodiscard]] int column_of(Role role) const;
  [[nodiscard]] bool has(Role role) const { return column_of(role) >= 0; }
  [[nodiscard]] std::vector<Role> roles() const;
  [[nodiscard]] bool names_chromosomes() const { return has(Role::chromosome1) || has(Role::locus1); }
  [[nodiscard]] bool may_hold_many_cells() const;
  /// Whether that line of the file is one of the table's rows.
  [[nodiscard]] bool is_row(std::string_view line, std::size_t number) const;
  /// Whether `row` has a place where the columns expect each end's.
  [[nodiscard]] bool has_both_ends(const Row& row) const;

  /// "column 5 (barcode)".
  [[nodiscard]] std::string describe_column(int column) const;
  /// "contact table, loci in columns 1, 2, 3, 4, counts in column 5".
  [[nodiscard]] std::string describe() const;
  /// Empty if all are used.
  [[nodiscard]] std::string describe_unused() const;
};

}  // namespace hiclens
