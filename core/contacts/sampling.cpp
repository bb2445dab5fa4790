#include "contacts/sampling.hpp"

#include <cmath>
#include <numeric>

namespace hiclens {
namespace {

template <typename Keep>
MapSplit split(const SparseMap& map, Keep keep) {
  Pixels kept;
  Pixels rest;
  for (const Pixel& pixel : map.pixels()) {
    const auto count = static_cast<double>(keep(pixel));
    if (count > 0) kept.push_back({pixel.row, pixel.column, count});
    if (count < pixel.value) rest.push_back({pixel.row, pixel.column, pixel.value - count});
  }
  return {std::make_shared<SparseMap>(map.bins(), std::move(kept)),
          std::make_shared<SparseMap>(map.bins(), std::move(rest))};
}

/// Throws `contacts` onto the places of one diagonal where `fits` holds.
template <typename Fits>
void scatter(std::int64_t contacts, BinRange rows, BinCount distance, Fits fits, Random& random,
             Pixels& out) {
  if (contacts * 8 < rows.size()) {
    while (contacts > 0) {
      const Bin row = rows.begin + static_cast<Bin>(uniform_below(random, rows.size()));
      if (!fits(row)) continue;
      out.push_back({row, row + distance, 1});
      --contacts;
    }
    return;
  }
  // A crowded diagonal is dealt place by place, so that time follows its length, not its depth.
  Bin places = 0;
  for (Bin row = rows.begin; row < rows.end; ++row) places += fits(row) ? 1 : 0;
  for (Bin row = rows.begin; contacts > 0 && row < rows.end; ++row) {
    if (!fits(row)) continue;
    const std::int64_t here = binomial(random, contacts, 1.0 / places--);
    if (here > 0) out.push_back({row, row + distance, static_cast<double>(here)});
    contacts -= here;
  }
}

}  // namespace

bool has_whole_counts(std::span<const Pixel> pixels) {
  return std::ranges::all_of(pixels, [](const Pixel& pixel) {
    return pixel.value >= 0 && pixel.value < 0x1p53 && pixel.value == std::floor(pixel.value);
  });
}

MapSplit split_by_fraction(const SparseMap& map, double fraction, Random& random) {
  return split(map,
               [&](const Pixel& pixel) { return binomial(random, std::llround(pixel.value), fraction); });
}

MapSplit split_to_depth(const SparseMap& map, double depth, Random& random) {
  std::int64_t left = 0;
  for (const Pixel& pixel : map.pixels()) left += pixel.distance() > 0 ? std::llround(pixel.value) : 0;
  std::int64_t wanted = std::min<std::int64_t>(std::llround(depth), left);
  const double share = left > 0 ? static_cast<double>(wanted) / static_cast<double>(left) : 1;
  return split(map, [&](const Pixel& pixel) {
    if (pixel.distance() == 0) return binomial(random, std::llround(pixel.value), share);
    std::int64_t kept = 0;
    for (std::int64_t contact = std::llround(pixel.value); contact > 0; --contact) {
      if (uniform_below(random, left--) < wanted - kept) ++kept;
    }
    wanted -= kept;
    return kept;
  });
}

Pixels shuffled_along_diagonals(std::span<const Pixel> pixels, BinRange chromosome,
                                std::span<const std::uint8_t> usable, Random& random, const Job& job) {
  const auto allowed = [&](Bin bin) { return usable.empty() || usable[bin] != 0; };
  std::vector<double> totals(chromosome.size());
  for (const Pixel& pixel : pixels) {
    if (chromosome.contains(pixel.row) && chromosome.contains(pixel.column) && allowed(pixel.row) &&
        allowed(pixel.column)) {
      totals[pixel.distance()] += pixel.value;
    }
  }
  Pixels moved;
  for (BinCount distance = 0; distance < chromosome.size(); ++distance) {
    job.check();
    scatter(
        std::llround(totals[distance]), chromosome.widened(0, -distance), distance,
        [&](Bin row) { return allowed(row) && allowed(row + distance); }, random, moved);
  }
  sort_and_merge(moved);
  return moved;
}

Pixels shuffled_by_coverage(std::span<const Pixel> pixels, BinRange stretch, std::span<const float> coverage,
                            Random& random, const Job& job) {
  std::vector<double> totals(stretch.size());
  for (const Pixel& pixel : pixels) {
    if (coverage[pixel.row - stretch.begin] > 0 && coverage[pixel.column - stretch.begin] > 0)
      totals[pixel.distance()] += pixel.value;
  }
  Pixels moved;
  for (BinCount distance = 0; distance < stretch.size(); ++distance) {
    job.check();
    std::int64_t contacts = std::llround(totals[distance]);
    if (contacts <= 0) continue;
    // Running sums of the places' chances.
    std::vector<double> up_to(stretch.size() - distance);
    std::transform(coverage.begin() + distance, coverage.end(), coverage.begin(), up_to.begin(),
                   std::multiplies());
    std::partial_sum(up_to.begin(), up_to.end(), up_to.begin());
    const auto add = [&](std::ptrdiff_t place, std::int64_t count) {
      const Bin row = stretch.begin + static_cast<Bin>(place);
      moved.push_back({row, row + distance, static_cast<double>(count)});
      contacts -= count;
    };
    // A crowded diagonal is dealt place by place, so that time follows its length, not its depth.
    for (std::ptrdiff_t place = contacts > std::ssize(up_to) ? std::ssize(up_to) - 1 : -1;
         place >= 0 && contacts > 0; --place) {
      add(place, binomial(random, contacts, place > 0 ? 1 - (up_to[place - 1] / up_to[place]) : 1));
    }
    while (contacts > 0)
      add(std::ranges::upper_bound(up_to, uniform(random, 0, up_to.back())) - up_to.begin(), 1);
  }
  sort_and_merge(moved);
  return moved;
}

SparseMapPtr shuffled_along_diagonals(const ContactMap& map, Random& random, const Job& job) {
  Pixels all;
  for (int chromosome = 0; chromosome < map.bins().genome().size(); ++chromosome) {
    const BinRange bins = map.bins().of(chromosome);
    const Pixels moved = shuffled_along_diagonals(map.fetch(bins, bins, job), bins, {}, random, job);
    all.insert(all.end(), moved.begin(), moved.end());
  }
  return std::make_shared<SparseMap>(map.bins(), std::move(all));
}

}  // namespace hiclens
