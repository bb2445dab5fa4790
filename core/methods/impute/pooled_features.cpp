#include "methods/impute/pooled_features.hpp"

#include <algorithm>

#include "base/compiler.hpp"

namespace hiclens {
namespace {

/// Of the widest blur. Each round of `refine` uses up this many rows and twice as many distances.
constexpr Bin radius = 6;
static_assert(3 * 2 * radius <= 48, "a profile covers that many diagonals beyond the reach");

/// Contacts that a ratio must outweigh. Scores on validation cells hardly depend on these.
constexpr float others_doubt = 8;
constexpr float neighbours_doubt = 10;
constexpr float own_doubt = 2;

BinRange wider_rows(BinRange rows, int rounds) { return rows.widened(rounds * radius, rounds * radius); }
BinRange wider_distances(BinRange distances, int rounds) {
  return distances.widened(2 * rounds * radius, 2 * rounds * radius);
}

/// Sets each entry of `to` to `value(distance, entries of the bands…)`.
template <typename Value, typename... Bands>
Band combined(BinRange rows, BinRange distances, Value value, const Bands&... bands) {
  Band to(rows, distances);
  const auto fill = [&](float* HICLENS_RESTRICT out, const auto*... from) {
    for (Bin at = 0, width = distances.size(); at < width; ++at) out[at] = value(at, from[at]...);
  };
  for (Bin row = rows.begin; row < rows.end; ++row)
    fill(&to.at(row, distances.begin), &bands.at(row, distances.begin)...);
  return to;
}

/// `by_distance` laid out along `distances`, which may be negative.
std::vector<float> along(const std::vector<float>& by_distance, BinRange distances) {
  std::vector<float> values;
  for (BinCount distance = distances.begin; distance < distances.end; ++distance)
    values.push_back(by_distance[std::abs(distance)]);
  return values;
}

/// Observed over expected around each pixel widely, then nearby, then in the pixel itself. Each
/// corrects the one before, as far as its contacts outweigh `doubt`.
struct Ratios {
  Band wide;
  Band near;
  Band pixel;
};

HICLENS_VECTORISED Ratios refine(const Band& counts, const Band& expected, float doubt) {
  static const std::vector<float> wide_kernel = gaussian_kernel(2.5, radius);
  static const std::vector<float> near_kernel = gaussian_kernel(0.8, 2);
  const BinRange rows = wider_rows(counts.rows(), -1);
  const BinRange distances = wider_distances(counts.distances(), -1);
  const auto blur = [&](const Band& band, const std::vector<float>& kernel) {
    return blurred(band, kernel, rows, distances);
  };
  const auto ratio = [doubt](Bin /*at*/, float seen, float mean, auto... before) {
    return (seen + doubt) / ((mean * ... * before) + doubt);
  };
  Band wide = combined(rows, distances, ratio, blur(counts, wide_kernel), blur(expected, wide_kernel));
  Band near = combined(rows, distances, ratio, blur(counts, near_kernel), blur(expected, near_kernel), wide);
  Band pixel = combined(rows, distances, ratio, counts, expected, wide, near);
  return {std::move(wide), std::move(near), std::move(pixel)};
}

/// `expected` times its ratios and a factor for each distance.
HICLENS_VECTORISED Band corrected(const Band& expected, const Ratios& ratios,
                                  const std::vector<float>& factors) {
  const std::vector<float> own = along(factors, ratios.wide.distances());
  return combined(
      ratios.wide.rows(), ratios.wide.distances(),
      [&](Bin at, auto... parts) { return (own[at] * ... * parts); }, expected, ratios.wide, ratios.near,
      ratios.pixel);
}

HICLENS_VECTORISED Band log_of(const Band& band, const Band& like, float times = 1) {
  return combined(
      like.rows(), like.distances(), [times](Bin /*at*/, float value) { return times * quick_log(value); },
      band);
}

/// Over a curve by distance; 0 where either is.
HICLENS_VECTORISED Band log_over(const Band& band, const std::vector<float>& curve, const Band& like) {
  const std::vector<float> own = along(curve, like.distances());
  return combined(
      like.rows(), like.distances(),
      [&](Bin at, float value) { return quick_log(value > 1e-20F && own[at] > 0 ? value / own[at] : 1); },
      band);
}

}  // namespace

PooledWeights usual_pooled_weights() {
  return {0, 0, 0, 0.3, 0.3, 0.4, 0.25, 0.05, 0.1, 0.1, 0, 0, 0, 0, 0, 0, -0.2, -0.2};
}

std::vector<Band> pooled_features(const Population& population, const CellProfile& cell,
                                  const ContactMap& whole, const Band& lens, const Job& job) {
  const Bins& bins = cell.map->bins();
  const int chromosome = bins.chromosome_of(lens.rows().begin);
  const auto rows = [&](int rounds) { return wider_rows(lens.rows(), rounds); };
  const auto distances = [&](int rounds) { return wider_distances(lens.distances(), rounds); };
  const std::vector<float>& own_decay = cell.chromosomes[chromosome].expected;
  const std::vector<float>& decay = population.decay(bins, chromosome);

  const std::shared_ptr<const Evidence> all = population.all(bins, rows(3), distances(3), chromosome, job);
  Band others = all->counts;
  add_to_band(whole, bins.of(chromosome), -1, others, job);
  const std::vector<float> own_share = along(population.own_share(cell.number), distances(3));
  const Ratios common =
      refine(others,
             combined(
                 rows(3), distances(3),
                 [&](Bin at, float mean) { return mean * std::max(1 - own_share[at], 0.0F); }, all->expected),
             others_doubt);

  std::vector<float> shares = population.neighbours_share(cell.number);
  const Band of_neighbours = corrected(all->expected, common, shares);
  const Ratios kin = refine(population.neighbours(cell.number, bins, rows(2), distances(2), chromosome, job),
                            of_neighbours, neighbours_doubt);

  for (Bin at = 0; at < distances(1).end; ++at) shares[at] = decay[at] > 0 ? own_decay[at] / decay[at] : 0;
  const Band prior =
      corrected(corrected(all->expected, common, shares), kin, std::vector<float>(shares.size(), 1));
  const Ratios own =
      refine(read_band(*cell.map, bins.of(chromosome), rows(1), distances(1), job), prior, own_doubt);

  std::vector<Band> features;
  features.push_back(combined(lens.rows(), lens.distances(), [](Bin /*at*/) { return 1.0F; }));
  features.push_back(combined(lens.rows(), lens.distances(),
                              [](Bin at) { return (quick_log(static_cast<float>(at + 1)) / 2) - 1; }));
  features.push_back(log_over(lens, own_decay, lens));
  features.push_back(log_over(all->expected, decay, lens));
  const float distinctness = population.distinctness(cell.number);
  for (const auto& [ratios, times] : {std::pair(&common, 1.0F), std::pair(&kin, 1.0F),
                                      std::pair(&kin, distinctness), std::pair(&own, 1.0F)}) {
    for (const Band* band : {&ratios->wide, &ratios->near, &ratios->pixel})
      features.push_back(log_of(*band, lens, times));
  }
  // Where Lens already sees much, the other cells add less.
  const auto damped = [](Bin /*at*/, float seen, auto... parts) {
    return std::clamp(seen, -2.0F, 2.0F) * (parts + ...) / 2;
  };
  features.push_back(
      combined(lens.rows(), lens.distances(), damped, features[2], features[4], features[5], features[6]));
  features.push_back(combined(lens.rows(), lens.distances(), damped, features[1], features[3], features[4],
                              features[5], features[6]));
  return features;
}

Band structural_zero_chance(const Population& population, const Bins& own, BinRange window, BinRange rows,
                            BinRange distances, const Job& job) {
  // One pair in twenty beforehand, and sums over cells that scatter as a negative binomial of shape 4.
  constexpr float odds_against = 19;
  const std::shared_ptr<const Evidence> all = population.all(
      own, wider_rows(window, 3), wider_distances(distances, 3), own.chromosome_of(rows.begin), job);
  const std::vector<float> kernel = gaussian_kernel(1.5, 4);
  const auto chance = [](Bin /*at*/, float seen, float mean, float seen_around, float mean_around) {
    const float base = 1 + (mean * (seen_around + 1) / (mean_around + 1) / 4);
    return seen > 0 ? 0 : 1 / (1 + (odds_against / (base * base * base * base)));
  };
  return combined(rows, distances, chance, all->counts, all->expected,
                  blurred(all->counts, kernel, rows, distances),
                  blurred(all->expected, kernel, rows, distances));
}

}  // namespace hiclens
