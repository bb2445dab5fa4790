#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "genome/genome.hpp"

namespace hiclens {

/// What the numbers in a table's position columns stand for.
enum class Coordinates : std::uint8_t { automatic, positions, bin_starts, bin_midpoints, bin_numbers };

inline std::map<std::string, Coordinates> coordinates_names() {
  return {{"auto", Coordinates::automatic},
          {"positions", Coordinates::positions},
          {"starts", Coordinates::bin_starts},
          {"midpoints", Coordinates::bin_midpoints},
          {"bins", Coordinates::bin_numbers}};
}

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
  /// For a matrix of one chromosome that does not name it.
  std::string chromosome;
  /// The BED file that numbers the bins of a HiC-Pro or COO matrix.
  std::filesystem::path bins_file;
  /// Only for a batch that reads its own files back. It is not stored.
  bool takes_zeros = false;

  bool operator==(const ImportOptions&) const = default;
};

}  // namespace hiclens
