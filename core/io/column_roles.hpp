#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hiclens {

/// What a column of a contact table is read as. 1 and 2 are a contact's two ends.
enum class Role : std::uint8_t {
  unused,
  chromosome1,
  position1,
  end1,
  chromosome2,
  position2,
  end2,
  /// Chromosome and position in one field.
  locus1,
  locus2,
  count,
  /// Rows that agree in all such columns are one cell.
  cell,
  /// The same, and it alone names the cells if no two share a name.
  cell_name,
  /// A read's name with the cell's barcode in it.
  barcode_in_name,
  /// Its heading is a cell, and its values are that cell's counts.
  cell_count,
  strand,
  phase1,
  phase2,
  /// Four in a row, for homologues 00, 01, 10 and 11.
  phase_probability,
  /// MAPQ. 0 means that the read maps equally well elsewhere.
  quality,
  pair_type,
  /// An .ncc file's groups of alternative mappings.
  ambiguity,
  /// The enhanced values, in a table that HiCLens wrote.
  prediction
};

struct RoleName {
  Role role;
  /// On the command line and in projects.
  std::string_view name;
  std::string_view label;
};

inline constexpr auto role_names = std::to_array<RoleName>({
    {Role::unused, "unused", "Unused"},
    {Role::chromosome1, "chrom1", "Chromosome 1"},
    {Role::position1, "pos1", "Position 1"},
    {Role::end1, "end1", "End 1"},
    {Role::chromosome2, "chrom2", "Chromosome 2"},
    {Role::position2, "pos2", "Position 2"},
    {Role::end2, "end2", "End 2"},
    {Role::locus1, "locus1", "Locus 1"},
    {Role::locus2, "locus2", "Locus 2"},
    {Role::count, "count", "Count"},
    {Role::cell, "cell", "Cell"},
    {Role::cell_name, "cell-name", "Cell name"},
    {Role::barcode_in_name, "barcode-in-name", "Barcode in name"},
    {Role::cell_count, "cell-count", "One cell’s count"},
    {Role::strand, "strand", "Strand"},
    {Role::phase1, "phase1", "Phase 1"},
    {Role::phase2, "phase2", "Phase 2"},
    {Role::phase_probability, "phase-probability", "Phase chance"},
    {Role::quality, "quality", "Quality"},
    {Role::pair_type, "pair-type", "Pair type"},
    {Role::ambiguity, "ambiguity", "Ambiguity"},
    {Role::prediction, "prediction", "Prediction"},
});

[[nodiscard]] constexpr bool tells_cell(Role role) {
  return role == Role::cell || role == Role::cell_name || role == Role::barcode_in_name;
}

}  // namespace hiclens
