#include "analysis/scores/heldout.hpp"

#include <array>
#include <cmath>
#include <limits>

namespace hiclens {
namespace {

constexpr BinRange scored{2, 100};
constexpr Bp least_bins = 10;
constexpr std::array flat_shares{0.001, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1.0};

using ByDistance = std::array<double, scored.end>;

/// A hidden pixel and what was predicted for it.
struct Hit {
  BinCount distance;
  double count;
  double guess;
};

struct ChromosomeHits {
  Bin bins = 0;
  std::vector<Hit> hits;
  ByDistance guess_totals{};
};

ChromosomeHits collect(const ContactMap& predicted, const ContactMap& hidden, BinRange bins, const Job& job) {
  ChromosomeHits found;
  found.bins = bins.size();
  if (hidden.fetch(bins, bins, job).empty()) return found;
  for (const BinRange rows : predicted.blocks(bins)) {
    const BinRange columns = rows.widened(0, scored.end).within(bins);
    const Pixels guesses = predicted.fetch(rows, columns, job);
    for (const Pixel& guess : guesses) {
      if (scored.contains(guess.distance()))
        found.guess_totals[guess.distance()] += std::max(guess.value, 0.0);
    }
    for (const Pixel& truth : hidden.fetch(rows, columns, job)) {
      if (!scored.contains(truth.distance())) continue;
      const auto guess = std::ranges::lower_bound(guesses, truth.key(), {}, &Pixel::key);
      const bool present = guess != guesses.end() && guess->key() == truth.key();
      found.hits.push_back({truth.distance(), truth.value, present ? std::max(guess->value, 0.0) : 0});
    }
  }
  return found;
}

/// Mean hidden count by distance, pooled over chromosomes and third-octaves so as not to fit noise.
ByDistance flat_guess(const std::vector<ChromosomeHits>& chromosomes) {
  const auto group = [](BinCount distance) { return static_cast<std::size_t>(3 * std::log2(distance)); };
  ByDistance counts{};
  ByDistance pixels{};
  for (const ChromosomeHits& chromosome : chromosomes) {
    for (const Hit& hit : chromosome.hits) counts[group(hit.distance)] += hit.count;
    for (BinCount distance = scored.begin; distance < scored.end; ++distance) {
      pixels[group(distance)] += std::max(chromosome.bins - distance, 0);
    }
  }
  ByDistance mean{};
  for (BinCount distance = scored.begin; distance < scored.end; ++distance) {
    mean[distance] = counts[group(distance)] / std::max(pixels[group(distance)], 1.0);
  }
  return mean;
}

double bits(double ratio, double flat_share) { return std::log2(((1 - flat_share) * ratio) + flat_share); }

}  // namespace

HeldoutScore score_heldout(const ContactMap& predicted, const ContactMap& hidden, const Job& job,
                           BinRange touching) {
  const Bins& bins = hidden.bins();
  std::vector<ChromosomeHits> chromosomes(bins.genome().size());
  job.for_each(chromosomes.size(), [&](std::size_t at) {
    const auto chromosome = static_cast<int>(at);
    if (bins.genome()[chromosome].length <= least_bins * bins.resolution()) return;
    if (bins.of(chromosome).within(touching).empty()) return;
    chromosomes[at] = collect(predicted, hidden, bins.of(chromosome), job.alone());
  });

  const ByDistance flat = flat_guess(chromosomes);
  HeldoutScore score;
  std::array<double, flat_shares.size()> forgiving{};
  std::array<decltype(score.by_distance), flat_shares.size()> parts{};
  decltype(score.by_distance) part_contacts{};
  for (const ChromosomeHits& chromosome : chromosomes) {
    double flat_total = 0;
    double guess_total = 0;
    for (BinCount distance = scored.begin; distance < std::min(scored.end, chromosome.bins); ++distance) {
      flat_total += flat[distance] * (chromosome.bins - distance);
      guess_total += chromosome.guess_totals[distance];
    }
    const double scale = flat_total / std::max(guess_total, 1e-30);
    for (const Hit& hit : chromosome.hits) {
      const int part = (hit.distance >= 10 ? 1 : 0) + (hit.distance >= 40 ? 1 : 0);
      part_contacts[part] += hit.count;
      score.contacts += hit.count;
      score.strict += hit.count * bits(scale * hit.guess / flat[hit.distance], flat_shares.front());
      const double mean = chromosome.guess_totals[hit.distance] / (chromosome.bins - hit.distance);
      for (std::size_t at = 0; at < flat_shares.size(); ++at) {
        const double gained = hit.count * bits(mean > 0 ? hit.guess / mean : 1, flat_shares[at]);
        forgiving[at] += gained;
        parts[at][part] += gained;
      }
    }
  }
  std::ranges::transform(parts[std::ranges::max_element(forgiving) - forgiving.begin()], part_contacts,
                         score.by_distance.begin(), std::divides());
  if (score.contacts == 0) return score;
  score.strict /= score.contacts;
  score.forgiving = std::ranges::max(forgiving) / score.contacts;
  return score;
}

}  // namespace hiclens
