#include "io/text/coordinates.hpp"

#include <format>
#include <numeric>

namespace hiclens {
namespace {

/// With fewer rows, round numbers may be chance or typed by hand.
constexpr std::size_t telling_rows = 50;
constexpr Bp least_bin_size = 100;
/// A list of positions that stays below this is far more likely a list of bin numbers.
constexpr Bp least_largest_position = 30'000;

/// The coarsest lattice that holds all of a table's numbers.
struct Grid {
  Bp first = -1;
  Bp step = 0;
  Bp largest = 0;
  std::size_t rows = 0;

  explicit Grid(const ParsedTable& table) {
    for (const ParsedCell& cell : table.cells) {
      rows += cell.contacts.size();
      for (const Contact& contact : cell.contacts) {
        add(contact.position1);
        add(contact.position2);
      }
    }
  }

  void add(Bp number) {
    if (first < 0) first = number;
    largest = std::max(largest, number);
    if (step != 1 && (step == 0 || (number - first) % step != 0)) step = std::gcd(step, number - first);
  }

  [[nodiscard]] bool holds(Bp size, Bp offset) const {
    return step % size == 0 && first % size == offset % size;
  }
};

[[noreturn]] void ask_bin_size(const std::filesystem::path& file, std::string_view cause) {
  throw Question(Question::Topic::bin_size, about_file(file, cause, "Give the size of the file's bins"));
}

/// For a table that gives each bin's start and end.
void settle_intervals(const std::filesystem::path& file, ParsedTable& table, const Grid& grid) {
  for (const Bp size : {table.widest_interval, table.widest_interval + 1}) {
    if (!grid.holds(size, 0) && !grid.holds(size, 1)) continue;
    table.coordinates = Coordinates::bin_starts;
    table.bin_size = size;
    return;
  }
  // Reads are short; wide intervals of unequal size are restriction fragments or domains.
  if (table.has_counts && (table.widest_interval > 1000 || table.format != "bedGraph 2D")) {
    refuse_file(file, "it has variable bins, which HiCLens does not read",
                "Bin the contacts at one fixed size");
  }
  table.coordinates = Coordinates::positions;
}

void detect(const std::filesystem::path& file, ParsedTable& table, const Grid& grid,
            const ImportOptions& options) {
  if (table.widest_interval > 0) {
    settle_intervals(file, table, grid);
    return;
  }
  const bool telling = grid.rows >= telling_rows;
  Bp size = options.bin_size > 0 ? options.bin_size : grid.step;
  if (!telling && options.bin_size == 0 && table.has_counts && grid.holds(std::max<Bp>(size, 1), 0)) {
    size = std::gcd(size, options.wanted_resolution);
  }
  const bool may_be_bins =
      options.bin_size > 0 || (telling ? size >= least_bin_size : table.has_counts && size >= 1000);
  if (may_be_bins && (grid.holds(size, 0) || grid.holds(size, 1) || grid.holds(size, size / 2))) {
    table.coordinates = grid.first % size > 1 ? Coordinates::bin_midpoints : Coordinates::bin_starts;
    table.bin_size = size;
  } else if (table.is_matrix || options.bin_size > 0 ||
             ((telling || table.has_counts) && grid.largest < least_largest_position)) {
    table.coordinates = Coordinates::bin_numbers;
  } else {
    table.coordinates = Coordinates::positions;
  }
}

}  // namespace

void settle_coordinates(const std::filesystem::path& file, ParsedTable& table, const ImportOptions& options) {
  if (options.coordinates != Coordinates::automatic && table.coordinates != Coordinates::bin_numbers) {
    table.coordinates = options.coordinates;
  }
  if (table.coordinates != Coordinates::positions) {
    const Grid grid(table);
    if (table.coordinates == Coordinates::automatic) detect(file, table, grid, options);
    if (table.bin_size == 0 && table.coordinates != Coordinates::positions) table.bin_size = options.bin_size;
    if (table.bin_size == 0 && table.coordinates == Coordinates::bin_numbers) {
      ask_bin_size(file, "its coordinates look like bin numbers, and it does not say how large the bins are");
    }
    if (table.bin_size == 0 && table.coordinates != Coordinates::positions) {
      if (grid.step < least_bin_size) ask_bin_size(file, "its coordinates do not show a bin size");
      table.bin_size = grid.step;
    }
  }

  const auto convert = [&](std::int32_t& number) {
    if (table.coordinates == Coordinates::positions) {
      // Positions count from 1, as in cooler; BEDPE's starts count from 0, and hickit writes a rare 0.
      if (table.widest_interval == 0) number = std::max(number - 1, 0);
    } else if (table.coordinates == Coordinates::bin_numbers) {
      number = static_cast<std::int32_t>(std::min(number * table.bin_size, max_chromosome_length));
    } else {
      number -= static_cast<std::int32_t>(number % table.bin_size);
    }
  };
  for (ParsedCell& cell : table.cells) {
    for (Contact& contact : cell.contacts) {
      convert(contact.position1);
      convert(contact.position2);
    }
  }

  const std::string size = format_bp(table.bin_size);
  const std::map<Coordinates, std::string> wording{
      {Coordinates::positions, "exact positions"},
      {Coordinates::bin_starts, "starts of " + size + " bins"},
      {Coordinates::bin_midpoints, "midpoints of " + size + " bins"},
      {Coordinates::bin_numbers, "numbers of " + size + " bins, from 0"}};
  table.layout += "; coordinates are " + wording.at(table.coordinates);
}

}  // namespace hiclens
