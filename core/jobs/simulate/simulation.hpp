#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/sheets/label_sheet.hpp"
#include "simulate/folded_cells.hpp"
#include "simulate/poisson_cells.hpp"
#include "study/cells/cohort.hpp"

namespace hiclens {

/// Cells that are made when they are loaded, with what is true of them.
struct Simulation {
  std::vector<CellEntry> cells;
  std::map<std::string, CellLabel> labels;
  /// The models of Han et al.: each cell's true means under its name, and the sum of many further cells.
  std::vector<CellEntry> truth;
  std::optional<CellEntry> bulk;
  /// The polymer model: a cell's true structure.
  std::function<Structure(std::size_t cell, const Job& job)> structure;
};

/// The types take turns.
[[nodiscard]] Simulation simulate_folded(const FoldedCellsPlan& plan, int cells);
/// `bulk_cells` of each type make the bulk map.
[[nodiscard]] Simulation simulate_poisson(const std::vector<PoissonType>& types, int cells, int bulk_cells,
                                          std::uint64_t seed);

void write_label_sheet(const std::filesystem::path& file, const Simulation& simulation);
/// One cell's contacts at their exact positions, with their homologues, as 4DN pairs.
void write_pairs(const std::filesystem::path& file, const ContactSource& cell);

/// Writes the window's example, an .scool, unless it is there. Returns its labels.
std::map<std::string, CellLabel> write_example(const std::filesystem::path& file, const Job& job);

}  // namespace hiclens
