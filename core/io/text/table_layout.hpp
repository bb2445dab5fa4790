#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "io/import_options.hpp"

namespace hiclens {

/// Where a table keeps what. Columns count from 0; -1 is none.
struct TableColumns {
  std::array<int, 2> chromosome{-1, -1};
  std::array<int, 2> position{-1, -1};
  std::array<int, 2> end{-1, -1};
  std::array<int, 2> homologue{-1, -1};
  int count = -1;
  int cell = -1;
  int pair_type = -1;
  /// The first of four probabilities, for homologues 00, 01, 10 and 11.
  int phase_probabilities = -1;
  /// An .ncc file's groups of alternative mappings.
  int ambiguity = -1;
  /// From this column on, each holds the counts of one cell.
  int first_cell_count = -1;

  /// How many fields a row needs.
  [[nodiscard]] int least_fields() const;
};

/// How a text file is laid out, as worked out from its first lines.
struct TableLayout {
  enum class Shape : std::uint8_t {
    loci,      // each row names two loci
    dip_c,     // the same, as two fields of "chromosome,position,homologue"
    triplets,  // bin, bin, value
    matrix,    // rows of numbers
  };

  Shape shape = Shape::loci;
  std::string format;
  TableColumns columns;
  /// The format's definition says that these are read positions, not bins.
  bool exact_positions = false;

  char separator = '\t';
  /// From 1.
  std::size_t first_row_line = 0;
  /// The line that names the columns, and those names.
  std::string header_line;
  std::vector<std::string> header;
  /// Lines above the table that are neither its header nor comments.
  std::vector<std::string> titles;
  std::vector<Chromosome> declared_chromosomes;
  std::string declared_assembly;

  [[nodiscard]] bool holds_many_cells() const { return columns.cell >= 0 || columns.first_cell_count >= 0; }
  /// "chromosome, position, chromosome, position in columns 1, 2, 3, 4".
  [[nodiscard]] std::string describe_columns() const;
};

[[nodiscard]] TableLayout detect_layout(const std::filesystem::path& file, const ImportOptions& options);

}  // namespace hiclens
