#include "io/text/coordinates.hpp"

#include <format>
#include <numeric>

#include "io/text/bin_list.hpp"

namespace hiclens {
namespace {

namespace fs = std::filesystem;
using Places = TableLayout::Places;

/// With fewer rows, round numbers may be chance or typed by hand.
constexpr std::size_t telling_rows = 50;
constexpr Bp least_bin_size = 100;
/// Coarser grids tell in a shorter table: one with counts, and any of at least three rows.
constexpr Bp least_counted_bin_size = 1000;
constexpr Bp least_obvious_bin_size = 5000;
constexpr std::size_t fewest_rows = 3;
/// A list of positions that stays below this is far more likely a list of bin numbers.
constexpr Bp least_largest_position = 30'000;

/// The coarsest lattice that holds all of a table's numbers.
struct Grid {
  Bp first = -1;
  Bp step = 0;
  Bp smallest = max_chromosome_length;
  Bp largest = 0;
  std::size_t rows = 0;

  explicit Grid(ParsedTable& table) {
    for (const ParsedCell& cell : table.cells) rows += cell.contacts.size();
    table.for_each_end([&](int /*chromosome*/, Bp number) {
      if (first < 0) first = number;
      smallest = std::min(smallest, number);
      largest = std::max(largest, number);
      if (step != 1 && (step == 0 || (number - first) % step != 0)) step = std::gcd(step, number - first);
    });
  }

  [[nodiscard]] bool holds(Bp size, Bp offset) const {
    return size > 0 && step % size == 0 && first % size == offset % size;
  }
};

[[noreturn]] void ask_bin_size(const fs::path& file, std::string_view cause) {
  throw Question(Question::Topic::bin_size, about_file(file, cause, "Give the size of the file's bins"));
}

/// 0 or 1. `is_one_past_end`: counted from 0, the numbers would go exactly one past the last bin.
int first_number(const fs::path& file, bool has_zero, bool is_one_past_end, int usual,
                 const ImportOptions& options) {
  if (options.coordinates == Coordinates::bin_numbers_from_one) {
    if (has_zero)
      refuse_file(file, "it has a bin 0, so its bins do not count from 1",
                  "Open it apart from files whose bins do");
    return 1;
  }
  if (has_zero || options.coordinates == Coordinates::bin_numbers) return 0;
  return is_one_past_end ? 1 : usual;
}

/// Replaces numbers by the places that the table's list has for them.
void look_up_bins(const fs::path& file, ParsedTable& table, const ImportOptions& options) {
  const BinList& list = *table.bins;
  const Grid numbers(table);
  const int first = table.is_matrix
                        ? 0
                        : first_number(file, numbers.smallest == 0, numbers.largest == list.last + 1,
                                       list.first_number, options);
  table.for_each_end([&](std::int32_t& chromosome, std::int32_t& number) {
    const auto place = list.places.find(number - first);
    if (place == list.places.end())
      refuse_file(file, std::format("bin {} is not in its list of bins", number),
                  "Use the list that was written with this matrix");
    chromosome = place->second.chromosome;
    number = place->second.start;
  });
  table.chromosome_names = list.chromosomes.names();
  table.widest_interval = list.width;
  if (first != list.first_number)
    table.notes.push_back(std::format("The matrix counts its bins from {}, though its list counts from {}",
                                      first, list.first_number));
}

/// For a table that gives each bin's start and end.
void settle_intervals(const fs::path& file, ParsedTable& table, const Grid& grid) {
  table.coordinates = Coordinates::positions;
  // One base is a position, and a read may happen to be as long as a bin.
  if (table.widest_interval == 1 || (!table.has_counts && table.widest_interval < least_bin_size)) return;
  for (const Bp size : {table.widest_interval, table.widest_interval + 1}) {
    if (!grid.holds(size, 0) && !grid.holds(size, 1)) continue;
    table.coordinates = Coordinates::bin_starts;
    table.bin_size = size;
    return;
  }
  // Reads are short; wide intervals of unequal size are restriction fragments or domains.
  constexpr Bp longest_read = 1000;
  if (table.has_counts && (table.widest_interval > longest_read || table.bins))
    refuse_file(file, "it has variable bins, which HiCLens does not read",
                "Bin the contacts at one fixed size");
}

/// The size of the bins whose starts or midpoints the numbers are; 0 if they are not.
Bp size_of_grid(const ParsedTable& table, const Grid& grid, const ImportOptions& options) {
  const auto if_on_grid = [&](Bp size) {
    return grid.holds(size, 0) || grid.holds(size, 1) || grid.holds(size, size / 2) ? size : 0;
  };
  const bool is_obvious =
      grid.rows >= fewest_rows && grid.step >= least_obvious_bin_size && grid.holds(grid.step, 0);
  // A map of bins has no homologues.
  if (table.places == Places::reads && (table.has_phases || !is_obvious)) return 0;
  if (options.bin_size > 0) return if_on_grid(options.bin_size);
  if (grid.rows >= telling_rows) return grid.step >= least_bin_size ? if_on_grid(grid.step) : 0;
  if (!table.has_counts && !is_obvious) return 0;
  // A few rows may lie on a coarser grid than their bins.
  const Bp size =
      grid.holds(std::max<Bp>(grid.step, 1), 0) ? std::gcd(grid.step, options.wanted_resolution) : grid.step;
  return size >= least_counted_bin_size ? if_on_grid(size) : 0;
}

void detect(const fs::path& file, ParsedTable& table, const Grid& grid, const ImportOptions& options) {
  if (table.widest_interval > 0) {
    settle_intervals(file, table, grid);
    return;
  }
  table.bin_size = size_of_grid(table, grid, options);
  const bool are_small =
      grid.largest < least_largest_position && (grid.rows >= telling_rows || table.has_counts);
  const bool fit_as_numbers =
      options.bin_size > 0 && grid.largest <= max_chromosome_length / options.bin_size;
  if (table.bin_size > 0) {
    table.coordinates =
        grid.first % table.bin_size > 1 ? Coordinates::bin_midpoints : Coordinates::bin_starts;
  } else if (table.places != Places::reads && (table.is_matrix || are_small || fit_as_numbers)) {
    table.coordinates = Coordinates::bin_numbers;
  } else if (table.places != Places::reads && options.bin_size > 0) {
    ask_bin_size(file, std::format("its coordinates do not fit bins of {}", format_bp(options.bin_size)));
  } else {
    table.coordinates = Coordinates::positions;
  }
}

bool are_numbers(Coordinates coordinates) {
  return coordinates == Coordinates::bin_numbers || coordinates == Coordinates::bin_numbers_from_one;
}

/// For each of the table's chromosomes, the numbers that its bins have when counted from 0. Empty if it is
/// not in `genome`.
std::vector<BinRange> numbers_by_chromosome(const ParsedTable& table, const GenomePtr& genome) {
  std::vector<BinRange> ranges(table.chromosome_names.size());
  if (!genome) return ranges;
  const Bins bins(genome, table.bin_size);
  for (std::size_t at = 0; at < ranges.size(); ++at) {
    const auto chromosome = genome->find(table.chromosome_names[at]);
    if (!chromosome) continue;
    const BinRange own = bins.of(*chromosome);
    ranges[at] = table.places == Places::bins_across_genome ? own : own.shifted(-own.begin);
  }
  return ranges;
}

void convert_numbers(const fs::path& file, ParsedTable& table, const GenomePtr& genome,
                     const ImportOptions& options) {
  const std::vector<BinRange> ranges = numbers_by_chromosome(table, genome);
  bool has_first = false;
  Bp most_past_end = 0;
  table.for_each_end([&](int chromosome, Bp number) {
    const BinRange own = ranges[chromosome];
    has_first = has_first || number == own.begin;
    if (!own.empty()) most_past_end = std::max(most_past_end, number + 1 - own.end);
  });
  const int first = first_number(file, has_first, most_past_end == 1, 0, options);
  table.coordinates = first == 0 ? Coordinates::bin_numbers : Coordinates::bin_numbers_from_one;
  table.for_each_end([&](int chromosome, std::int32_t& number) {
    const Bp bin = Bp{number} - first - ranges[chromosome].begin;
    const bool is_outside = bin < 0 || bin >= ranges[chromosome].size();
    if (table.places == Places::bins_across_genome && is_outside && !ranges[chromosome].empty()) {
      refuse_file(file,
                  std::format("bin {} does not lie on {} when bins of {} are counted across this genome",
                              number, table.chromosome_names[chromosome], format_bp(table.bin_size)),
                  "Give the bin size, and the chrom.sizes file with the chromosomes in the order that they "
                  "were counted");
    }
    number = static_cast<std::int32_t>(std::clamp(bin * table.bin_size, Bp{0}, max_chromosome_length));
  });
}

std::string describe(const ParsedTable& table) {
  const std::string size = format_bp(table.bin_size);
  if (table.coordinates == Coordinates::positions) return "exact positions";
  if (table.coordinates == Coordinates::bin_starts) return "starts of " + size + " bins";
  if (table.coordinates == Coordinates::bin_midpoints) return "midpoints of " + size + " bins";
  return std::format("numbers of {} bins, from {}", size,
                     table.coordinates == Coordinates::bin_numbers ? 0 : 1);
}

}  // namespace

void settle_coordinates(const fs::path& file, ParsedTable& table, const GenomePtr& genome,
                        const ImportOptions& options) {
  ImportOptions own = options;
  // The rows of a dense matrix are counted by the reader.
  if (table.coordinates == Coordinates::bin_numbers) own.coordinates = Coordinates::bin_numbers;
  if (table.bins) {
    look_up_bins(file, table, options);
    own.coordinates = table.places == Places::fragment_ends ? Coordinates::positions : Coordinates::automatic;
  }
  table.coordinates = own.coordinates;
  if (table.places == Places::bins_across_genome) table.coordinates = Coordinates::bin_numbers;

  if (table.coordinates != Coordinates::positions) {
    const Grid grid(table);
    if (table.coordinates == Coordinates::automatic) detect(file, table, grid, own);
    if (table.bin_size == 0 && table.coordinates != Coordinates::positions) table.bin_size = own.bin_size;
    if (table.bin_size == 0 && are_numbers(table.coordinates))
      ask_bin_size(file, "its coordinates look like bin numbers, and it does not say how large the bins are");
    if (table.bin_size == 0 && table.coordinates != Coordinates::positions) {
      if (grid.step < least_bin_size) ask_bin_size(file, "its coordinates do not show a bin size");
      table.bin_size = grid.step;
    }
  }

  if (are_numbers(table.coordinates)) {
    convert_numbers(file, table, genome, own);
  } else if (table.coordinates != Coordinates::positions) {
    table.for_each_end([&](int /*chromosome*/, std::int32_t& number) {
      number -= static_cast<std::int32_t>(number % table.bin_size);
    });
  } else if (table.widest_interval == 0) {
    // Positions count from 1, as in cooler; BEDPE's starts count from 0, and hickit writes a rare 0.
    table.for_each_end([](int /*chromosome*/, std::int32_t& number) { number = std::max(number - 1, 0); });
  }
  table.layout += "; coordinates are " + describe(table);
}

}  // namespace hiclens
