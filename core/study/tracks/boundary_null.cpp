#include "study/tracks/boundary_null.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "contacts/derived_maps.hpp"
#include "contacts/sampling.hpp"
#include "numerics/statistics.hpp"
#include "study/maps/map_content.hpp"
#include "study/tracks/boundaries.hpp"

namespace hiclens {
namespace {

/// Usable bins in the sample. Enhancing them costs far more than all else.
constexpr BinCount enhanced_sample_bins = 3000;
constexpr BinCount raw_sample_bins = 12'000;
/// Short chromosomes are sampled again and again, but not without end.
constexpr std::size_t most_stretches = 200;
constexpr BinCount least_stretch_bins = 1000;
constexpr Bin windows_in_stretch = 8;

std::vector<double> usable_bins_by_chromosome(const TracedMap& subject) {
  const Bins& bins = subject.raw->bins();
  std::vector<double> counts(bins.genome().size());
  for (int at = 0; at < std::ssize(counts); ++at) {
    const std::span own =
        std::span(subject.visibility->usable()).subspan(bins.of(at).begin, bins.of(at).size());
    counts[at] = static_cast<double>(std::ranges::count(own, 1));
  }
  return counts;
}

/// How often the depth of the genome as a whole doubles to give each chromosome's. Sex chromosomes differ.
std::vector<long> depth_classes(const TracedMap& subject, const std::vector<double>& usable_bins) {
  double ends = 0;
  for (int at = 0; at < std::ssize(usable_bins); ++at)
    ends += usable_bins[at] * subject.visibility->depth(at);
  const double usual = ends / std::max(std::reduce(usable_bins.begin(), usable_bins.end()), 1.0);
  constexpr double least_depth = 1e-9;
  std::vector<long> classes(usable_bins.size());
  for (int at = 0; at < std::ssize(classes); ++at)
    classes[at] =
        std::lround(std::log2((subject.visibility->depth(at) + least_depth) / (usual + least_depth)));
  return classes;
}

/// Each lies around a usable bin of the chromosomes that have a `share`. They are spread evenly from a random
/// start, since independent draws can crowd on one odd place, and the calls then depend on the seed.
std::vector<BinRange> sample_stretches(const TracedMap& subject, const std::vector<double>& shares,
                                       BinCount window, Random& random) {
  const Bins& bins = subject.raw->bins();
  const std::vector<std::uint8_t>& usable = subject.visibility->usable();
  std::vector<Bin> middles;
  for (int at = 0; at < std::ssize(shares); ++at) {
    if (shares[at] == 0) continue;
    for (Bin bin = bins.of(at).begin; bin < bins.of(at).end; ++bin) {
      if (usable[bin] != 0) middles.push_back(bin);
    }
  }
  const BinCount length = std::max(least_stretch_bins, windows_in_stretch * window);
  double place = uniform(random);
  std::vector<BinRange> stretches;
  std::ptrdiff_t wanted = subject.enhancer ? enhanced_sample_bins : raw_sample_bins;
  while (wanted > 0 && stretches.size() < most_stretches) {
    // Steps of the golden ratio fill a circle evenly, however many are taken.
    place = std::fmod(place + std::numbers::phi, 1);
    const Bin middle = middles[static_cast<std::size_t>(place * static_cast<double>(middles.size()))];
    const BinRange whole = bins.of(bins.region_of(middle).chromosome);
    const Bin first = std::max(std::min(middle - (length / 2), whole.end - length), whole.begin);
    const BinRange stretch = stretches.emplace_back(whole.within({first, first + length}));
    wanted -= std::ranges::count(std::span(usable).subspan(stretch.begin, stretch.size()), 1);
  }
  return stretches;
}

/// The stretches, shuffled, as the chromosomes of a small genome. Its bins are those that were enhanced.
MapPtr shuffled_stretches(const TracedMap& subject, const std::vector<BinRange>& stretches, Random& random,
                          const Job& job) {
  const Bins& bins = subject.raw->bins();
  const ContactMap& raw = subject.fine_raw ? *subject.fine_raw : *subject.raw;
  std::vector<BinRange> fine_stretches;
  fine_stretches.reserve(stretches.size());
  for (const BinRange stretch : stretches) {
    fine_stretches.push_back({raw.bins().of(bins.region_of(stretch.begin)).begin,
                              raw.bins().of(bins.region_of(stretch.end - 1)).end});
  }
  const SparseMapPtr counts = extracted(raw, fine_stretches, job);
  const auto factor = static_cast<Bin>(bins.resolution() / raw.bins().resolution());
  Pixels pixels;
  for (int at = 0; at < std::ssize(stretches); ++at) {
    const BinRange own = counts->bins().of(at);
    std::vector<float> coverage(own.size());
    for (Bin bin = 0; bin < own.size(); ++bin)
      coverage[bin] = subject.visibility->coverage()[stretches[at].begin + (bin / factor)];
    std::ranges::copy(shuffled_by_coverage(counts->fetch(own, own, job), own, coverage, random, job),
                      std::back_inserter(pixels));
  }
  return std::make_shared<SparseMap>(counts->bins(), std::move(pixels));
}

/// `counts` after all that `subject` went through. Only what a diamond and the weights need is predicted.
TracedMap treated_like(const TracedMap& subject, const std::vector<BinRange>& stretches, const MapPtr& counts,
                       BinCount window, const Job& job) {
  const Bp resolution = subject.raw->bins().resolution();
  TracedMap null = traced_raw(coarsened(counts, resolution), job.quiet());
  const Bin needed = std::max(2 * window, Visibility::near_distance);
  const Bp max_distance =
      std::min({needed * resolution, subject.reach * resolution, max_reach * counts->bins().resolution()});
  if (const auto method = subject.enhancer ? subject.enhancer->for_null(max_distance) : nullptr) {
    null.values = in_memory(coarsened(method->enhance(counts, {}, job.quiet()), resolution), job);
    null.visibility = visibility_of({.values = null.values, .raw_counts = null.raw}, {}, job.quiet());
    null.enhancer = method;
  }
  if (subject.correction == Correction::none) return null;
  if (subject.correction == Correction::visibility) return corrected(null);
  // Balancing would undo exactly the coverage that was shuffled in.
  std::vector<double> weights;
  for (const BinRange stretch : stretches) {
    for (const float coverage :
         std::span(subject.visibility->coverage()).subspan(stretch.begin, stretch.size()))
      weights.push_back(coverage > 0 ? 1 / coverage : missing);
  }
  return balanced(null, std::move(weights));
}

BoundaryNull null_of(const TracedMap& null, BinCount window, const Job& job) {
  BoundaryNull found;
  const Bins& bins = null.values->bins();
  for (int chromosome = 0; chromosome < bins.genome().size(); ++chromosome) {
    const BinRange own = bins.of(chromosome);
    const std::span usable = std::span(null.usable).subspan(own.begin, own.size());
    const InsulationTrack track = measure_track(null, chromosome, window, job);
    // A stretch that is too sparse for a score says nothing about chance.
    if (std::isnan(mean_of(track.insulation.score))) continue;
    std::ranges::copy(dips_of(null, track), std::back_inserter(found.dips));
    found.bins += static_cast<double>(std::ranges::count(mostly_valid_bins(usable, window), true));
  }
  return found;
}

}  // namespace

std::shared_ptr<const BoundaryNull> boundary_null(const TracedMap& subject, int chromosome, BinCount window,
                                                  std::uint64_t seed, const Job& job) {
  std::vector<double> shares = usable_bins_by_chromosome(subject);
  if (shares[chromosome] == 0) return std::make_shared<BoundaryNull>();
  const std::vector<long> classes = depth_classes(subject, shares);
  const long own_class = classes[chromosome];
  return subject.nulls->get({own_class, window, subject.correction, seed}, job, [&] {
    for (std::size_t at = 0; at < shares.size(); ++at) {
      if (classes[at] != own_class) shares[at] = 0;
    }
    Random random = random_stream(seed, own_class);
    const std::vector<BinRange> stretches = sample_stretches(subject, shares, window, random);
    const MapPtr counts = shuffled_stretches(subject, stretches, random, job.quiet());
    return std::make_shared<BoundaryNull>(
        null_of(treated_like(subject, stretches, counts, window, job), window, job.quiet()));
  });
}

}  // namespace hiclens
