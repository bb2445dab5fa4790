#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "genome/genome.hpp"
#include "io/column_roles.hpp"

namespace hiclens {

/// What the numbers in a table's position columns stand for.
enum class Coordinates : std::uint8_t {
  automatic,
  positions,
  bin_starts,
  bin_midpoints,
  bin_numbers,
  bin_numbers_from_one
};

inline std::map<std::string, Coordinates> coordinates_names() {
  return {{"auto", Coordinates::automatic},    {"positions", Coordinates::positions},
          {"starts", Coordinates::bin_starts}, {"midpoints", Coordinates::bin_midpoints},
          {"bins", Coordinates::bin_numbers},  {"bins-from-1", Coordinates::bin_numbers_from_one}};
}

/// Which tables make up one cell.
enum class Grouping : std::uint8_t {
  /// Those whose paths differ only in chromosomes. Of files that hold the same cell, one is taken.
  automatic,
  by_file,
  by_folder
};

/// Which cells of a library are opened.
struct BarcodeChoice {
  /// Unset: the proposed cut.
  std::optional<double> least_contacts;
  /// If given, the cells that it lists.
  std::filesystem::path list;

  bool operator==(const BarcodeChoice&) const = default;
};

/// As `ImportOptions::cell_columns`: the file is one cell.
inline constexpr std::string_view no_cell_column = "none";

/// The user's answers to what a file leaves open. Zero and empty mean no answer.
struct ImportOptions {
  /// A built-in assembly's name, or a chrom.sizes file.
  std::string genome;
  bool keep_duplicates = false;
  bool ignore_counts = false;
  /// Leaves out contacts past a chromosome's end, where the assembly would be asked about.
  bool drop_overruns = false;
  Coordinates coordinates = Coordinates::automatic;
  /// The size of the file's own bins.
  Bp bin_size = 0;
  /// The resolution that will be asked for; it settles the bin size of a table too short to show it.
  Bp wanted_resolution = 0;
  /// From 1: chromosome, position, chromosome, position and, optionally, count.
  std::vector<int> columns;
  /// One for each column, in place of those that were recognised.
  std::vector<Role> roles;
  /// The headings or numbers of the columns that tell the cells apart.
  std::vector<std::string> cell_columns;
  Grouping grouping = Grouping::automatic;
  /// For a matrix of one chromosome that does not name it.
  std::string chromosome;
  /// The BED file that numbers the bins of a HiC-Pro or COO matrix, or the table of fragment ends.
  std::filesystem::path bins_file;
  /// It is not stored, since a project lists the cells that were chosen.
  BarcodeChoice barcodes;
  /// Only for a batch that reads its own files back. It is not stored.
  bool takes_zeros = false;

  bool operator==(const ImportOptions&) const = default;
};

}  // namespace hiclens
