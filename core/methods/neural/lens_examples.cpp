#include "methods/neural/lens_examples.hpp"

#include <cmath>
#include <numeric>

#include "analysis/contact_summary.hpp"
#include "contacts/sampling.hpp"
#include "methods/enhanced_map.hpp"
#include "methods/neural/lens_model.hpp"

namespace hiclens::lens {
namespace {

constexpr BinCount window_rows = 128;
constexpr BinRange near_window{-distance_context, default_reach + distance_context};
constexpr int windows_per_draw = 8;
constexpr BinCount least_bins = 16;

// How often each variation is drawn.
constexpr double pooled_share = 0.06;
constexpr double shuffled_share = 0.08;
constexpr double one_chromosome_share = 0.1;
constexpr double without_diagonal_share = 0.08;
constexpr double without_trans_share = 0.1;
constexpr double thinned_hard_share = 0.1;

bool chance(Random& random, double share) { return uniform(random) < share; }

double log_uniform(Random& random, double low, double high) {
  return std::exp(uniform(random, std::log(low), std::log(high)));
}

/// Two draws in three lie around 40 kb, where single cells are mostly looked at.
Bin draw_factor(Bp base, Random& random) {
  const double resolution =
      chance(random, 0.65) ? 4e4 * std::exp(normal(random, 0, 0.35)) : log_uniform(random, 8e3, 1.2e6);
  return std::max<Bin>(static_cast<Bin>(std::lround(resolution / static_cast<double>(base))), 1);
}

/// Which contacts of the chosen cells are used, and where they go.
struct Variation {
  BinCount factor = 1;
  Bin offset = 0;
  bool flipped = false;
  bool diagonal = true;
  bool trans = true;
  /// The rows to keep: all, or one chromosome.
  BinRange rows;
};

SparseMap varied(const std::vector<SparseMapPtr>& cells, const Variation& variation) {
  const Bins& fine = cells.front()->bins();
  std::vector<Chromosome> lengthened = fine.genome().chromosomes();
  for (Chromosome& chromosome : lengthened) {
    chromosome.length =
        std::min(chromosome.length + (variation.offset * fine.resolution()), max_chromosome_length);
  }
  const Bins coarse(std::make_shared<Genome>("", std::move(lengthened)),
                    fine.resolution() * variation.factor);
  const auto place = [&](Bin bin, int chromosome) {
    const BinRange bins = coarse.of(chromosome);
    const Bin along =
        std::min((bin - fine.of(chromosome).begin + variation.offset) / variation.factor, bins.size() - 1);
    return variation.flipped ? bins.end - 1 - along : bins.begin + along;
  };
  Pixels pixels;
  int chromosome = 0;
  for (const SparseMapPtr& cell : cells) {
    for (const Pixel& pixel : cell->fetch(variation.rows, variation.rows, {})) {
      if (!fine.of(chromosome).contains(pixel.row)) chromosome = fine.chromosome_of(pixel.row);
      const bool cis = pixel.column < fine.of(chromosome).end;
      const Bin row = place(pixel.row, chromosome);
      const Bin column = place(pixel.column, cis ? chromosome : fine.chromosome_of(pixel.column));
      if ((cis || variation.trans) && (row != column || variation.diagonal)) {
        pixels.push_back({std::min(row, column), std::max(row, column), pixel.value});
      }
    }
  }
  return {coarse, std::move(pixels)};
}

SparseMap draw_map(const DataSet& set, Random& random) {
  const auto any_cell = [&] { return set.cells[uniform_below(random, std::ssize(set.cells))]; };
  std::vector<SparseMapPtr> cells{any_cell()};
  const Bins& bins = cells.front()->bins();
  const bool pooled = chance(random, pooled_share);
  // A cell drawn twice would put copies of one contact on both sides of the split.
  for (int more = pooled ? static_cast<int>(log_uniform(random, 2, 100)) : 0; more > 0; --more) {
    const SparseMapPtr other = any_cell();
    if (std::ranges::count(cells, other) == 0 && other->bins().resolution() == bins.resolution() &&
        other->bins().genome().chromosomes() == bins.genome().chromosomes()) {
      cells.push_back(other);
    }
  }
  Variation variation{.factor = draw_factor(bins.resolution(), random), .rows = bins.all()};
  variation.offset = static_cast<Bin>(uniform_below(random, variation.factor));
  variation.flipped = chance(random, 0.5);
  variation.diagonal = !chance(random, without_diagonal_share);
  variation.trans = !chance(random, without_trans_share);
  // Deep maps are cut to one chromosome for speed; others, because the null of boundaries is one.
  const std::span pixels = cells.front()->pixels();
  if (pooled || pixels.size() > 300'000 || chance(random, one_chromosome_share)) {
    variation.rows = bins.of(bins.chromosome_of(pixels[uniform_below(random, std::ssize(pixels))].row));
  }
  return varied(cells, variation);
}

double draw_seen_share(const SparseMap& map, Random& random) {
  const double contacts = depth_of(map, {});
  // Bulk maps are thinned to every depth, down to a single cell's.
  if (contacts > 3e5 && chance(random, 0.6)) return log_uniform(random, std::max(1e4 / contacts, 1e-4), 0.85);
  return chance(random, thinned_hard_share) ? log_uniform(random, 0.04, 0.2) : uniform(random, 0.2, 0.85);
}

/// Whole chromosomes are enhanced at coarse resolutions, so some windows lie far from the diagonal.
BinRange draw_distances(const Bins& bins, BinCount length, Random& random) {
  const Bin farthest = std::min(length - (default_reach / 2), max_reach / 2);
  if (farthest < default_reach / 2 || !chance(random, bins.resolution() >= 300'000 ? 0.3 : 0.02))
    return near_window;
  const Bin shift = static_cast<Bin>(uniform_below(random, farthest / alignment)) * alignment;
  return {near_window.begin + shift, near_window.end + shift};
}

Example cut_example(const CellProfile& seen, const ContactMap& hidden, double seen_share, int chromosome,
                    BinRange distances, Random& random, const Job& job) {
  const BinRange bins = hidden.bins().of(chromosome);
  const Bin overhang = window_rows / 4;
  const Bin starts = std::max(bins.size() - std::max(distances.begin, 0) - window_rows + (2 * overhang), 1);
  const Bin first = bins.begin - overhang + static_cast<Bin>(uniform_below(random, starts));
  const BinRange rows{first, first + window_rows};
  Example example{make_input(seen, chromosome, rows, distances, job),
                  read_band(hidden, bins, rows, distances, job), Band(rows, distances),
                  static_cast<float>((1 - seen_share) / seen_share)};

  // Each window weighs the same, whatever its depth, as each cell does in the held-out score.
  const BinRange learned = distances.widened(-distance_context, -distance_context).within({1, bins.size()});
  const auto emphasis = [](BinCount distance) { return distance == 1 ? 0.3F : 1.0F; };
  float contacts = 30;
  for (BinCount distance = learned.begin; distance < learned.end; ++distance) {
    contacts += emphasis(distance) * seen.chromosomes[chromosome].expected[distance] *
                example.hidden_per_seen * static_cast<float>(std::min(window_rows, bins.size() - distance));
  }
  const std::vector<float> mask = usable_mask(seen, chromosome, rows.widened(0, distances.end));
  for (Bin row = 0; row < window_rows; ++row) {
    for (BinCount distance = learned.begin; distance < learned.end; ++distance) {
      example.weights.at(first + row, distance) =
          mask[row] * mask[row + distance] * emphasis(distance) / contacts;
    }
  }
  return example;
}

}  // namespace

std::vector<Example> draw_examples(const std::vector<DataSet>& sets, Random& random, const Job& job) {
  const SparseMap map = draw_map(draw_set(sets, random), random);
  const double seen_share = draw_seen_share(map, random);
  const MapSplit split =
      chance(random, shuffled_share)
          ? split_by_fraction(*shuffled_along_diagonals(map, random, job), seen_share, random)
          : split_by_fraction(map, seen_share, random);
  const Bins& bins = map.bins();
  const CellProfile seen = profile_cell(split.kept, (max_reach / 2) + near_window.end, job);

  std::vector<double> lengths(seen.chromosomes.size());
  for (int at = 0; at < std::ssize(lengths); ++at) {
    if (!seen.chromosomes[at].expected.empty() && bins.of(at).size() >= least_bins)
      lengths[at] = bins.of(at).size();
  }
  std::vector<Example> examples;
  if (seen.near_contacts < 20 || std::reduce(lengths.begin(), lengths.end()) == 0) return examples;
  for (int window = 0; window < windows_per_draw; ++window) {
    const auto chromosome = static_cast<int>(draw_weighted(lengths, random));
    const BinRange distances = draw_distances(bins, bins.of(chromosome).size(), random);
    examples.push_back(cut_example(seen, *split.rest, seen_share, chromosome, distances, random, job));
  }
  return examples;
}

}  // namespace hiclens::lens
