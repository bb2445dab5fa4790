#include "study/tracks/boundaries.hpp"

#include <cmath>
#include <format>
#include <numeric>

#include "analysis/boundary_threshold.hpp"
#include "numerics/statistics.hpp"
#include "study/tracks/boundary_null.hpp"

namespace hiclens {
namespace {

/// In a raw map's median diamond. With fewer, empty diamonds come by chance all along.
constexpr double least_raw_contacts = 4;

std::span<const std::uint8_t> usable_in(const TracedMap& subject, BinRange bins) {
  return std::span(subject.usable).subspan(bins.begin, bins.size());
}

/// For each diamond, the raw contacts that its bins' coverage alone would give it.
std::vector<double> typical_contacts(const TracedMap& subject, const InsulationTrack& track) {
  const BinRange bins = subject.values->bins().of(track.chromosome);
  const std::span coverage = std::span(subject.visibility->coverage()).subspan(bins.begin, bins.size());
  std::vector<double> before(bins.size() + 1);
  std::inclusive_scan(coverage.begin(), coverage.end(), before.begin() + 1, std::plus(), 0.0);
  std::vector<double> contacts(bins.size());
  for (Bin bin = 0; bin < bins.size(); ++bin) {
    const double rows = before[bin + 1] - before[std::max(bin + 1 - track.window, 0)];
    const double columns = before[std::min(bin + track.window, bins.size())] - before[bin];
    contacts[bin] = rows * columns;
  }
  const double scale = mean_of(track.raw_contacts) / std::max(mean_of(contacts), 1e-9);
  for (double& count : contacts) count *= scale;
  return contacts;
}

std::vector<double> values_of(const std::vector<Dip>& dips, double Dip::* measure) {
  std::vector<double> values(dips.size());
  std::ranges::transform(dips, values.begin(), measure);
  return values;
}

std::vector<Dip> at_least(std::vector<Dip> dips, double Dip::* measure, double least) {
  std::erase_if(dips, [&](const Dip& dip) { return dip.*measure < least; });
  return dips;
}

/// A prediction can dip where the cell has next to no contacts. These are the dips at which the raw ones dip
/// too, by more than their standard deviation.
std::vector<Dip> with_raw_evidence(const InsulationTrack& track, std::vector<Dip> dips) {
  std::erase_if(dips, [&](const Dip& dip) {
    const Boundary counts = boundary_at(dip.bin, dip.strength, track.raw_contacts, track.window);
    const double flanks = (counts.raw_left + counts.raw_right) / 2;
    return flanks - counts.raw_across <= std::sqrt(flanks);
  });
  return dips;
}

std::vector<Dip> beyond_chance(const TracedMap& subject, const InsulationTrack& track, std::vector<Dip> dips,
                               std::uint64_t seed, const Job& job) {
  if (dips.empty() || (!subject.enhancer && median(track.raw_contacts) < least_raw_contacts)) return {};
  const auto null = boundary_null(subject, track.chromosome, track.window, seed, job);
  // A smooth prediction has many shallow dips, so it needs the stricter of cooltools' two thresholds.
  const auto split = subject.enhancer ? otsu_threshold : li_threshold;
  const double least_strength = split(values_of(dips, &Dip::strength));
  dips = at_least(std::move(dips), &Dip::strength, least_strength);
  const std::vector<Dip> by_chance = at_least(null->dips, &Dip::strength, least_strength);
  const std::span usable = usable_in(subject, subject.values->bins().of(track.chromosome));
  const auto own_bins =
      static_cast<double>(std::ranges::count(mostly_valid_bins(usable, track.window), true));
  const double least_evidence = threshold_against_null(
      values_of(dips, &Dip::evidence), values_of(by_chance, &Dip::evidence), null->bins / own_bins);
  dips = at_least(std::move(dips), &Dip::evidence, least_evidence);
  return subject.enhancer ? with_raw_evidence(track, std::move(dips)) : dips;
}

}  // namespace

BinCount insulation_window(const TracedMap& subject, Bp window) {
  const Bp resolution = subject.values->bins().resolution();
  const Bp widest = subject.enhancer ? (subject.reach + 1) / 2 : max_reach / 2;
  if (widest < least_insulation_window) {
    throw UserError(std::format("Bins of {} are too coarse for the enhanced band. Choose a finer resolution.",
                                format_bp(resolution)));
  }
  if (window % resolution != 0 || window / resolution < least_insulation_window ||
      window / resolution > widest) {
    throw UserError(std::format("The insulation window must be a multiple of {} from {} to {}{}.",
                                format_bp(resolution), format_bp(least_insulation_window * resolution),
                                format_bp(widest * resolution),
                                subject.enhancer ? ", so that it stays inside the enhanced band" : ""));
  }
  return static_cast<BinCount>(window / resolution);
}

InsulationTrack measure_track(const TracedMap& subject, int chromosome, BinCount window, const Job& job) {
  const BinRange bins = subject.values->bins().of(chromosome);
  const auto mask = subject.is_masked() ? usable_in(subject, bins) : std::span<const std::uint8_t>();
  InsulationTrack track{chromosome, window, measure_insulation(*subject.values, bins, window, mask, job)};
  track.raw_contacts = subject.is_masked() ? sum_squares(*subject.raw, bins, {0, window}, {}, job.quiet())
                                           : track.insulation.contacts;
  return track;
}

std::vector<double> trusted_scores(const TracedMap& subject, const InsulationTrack& track) {
  std::vector<double> scores = track.insulation.score;
  const std::vector<bool> valid =
      mostly_valid_bins(usable_in(subject, subject.values->bins().of(track.chromosome)), track.window);
  for (std::size_t bin = 0; bin < scores.size(); ++bin) {
    if (!valid[bin]) scores[bin] = std::nan("");
  }
  return scores;
}

std::vector<Dip> dips_of(const TracedMap& subject, const InsulationTrack& track) {
  const BinRange bins = subject.values->bins().of(track.chromosome);
  return find_dips(track.insulation, track.window, usable_in(subject, bins),
                   typical_contacts(subject, track));
}

Boundary boundary_at(LocalBin bin, double strength, const std::vector<double>& raw_contacts,
                     BinCount window) {
  const auto raw_at = [&](Bin at) {
    return raw_contacts[std::clamp<Bp>(at, 0, std::ssize(raw_contacts) - 1)];
  };
  return {.bin = bin,
          .strength = strength,
          .raw_across = raw_at(bin.index),
          .raw_left = raw_at(bin.index - window),
          .raw_right = raw_at(bin.index + window)};
}

std::vector<Boundary> call_boundaries(const TracedMap& subject, const InsulationTrack& track,
                                      const BoundaryRule& rule, const Job& job) {
  std::vector<Dip> dips = dips_of(subject, track);
  if (rule.least_strength) {
    dips = at_least(std::move(dips), &Dip::strength, *rule.least_strength);
  } else {
    dips = beyond_chance(subject, track, std::move(dips), rule.seed, job);
  }
  std::vector<Boundary> boundaries;
  boundaries.reserve(dips.size());
  for (const Dip& dip : dips)
    boundaries.push_back(boundary_at(dip.bin, dip.strength, track.raw_contacts, track.window));

  return boundaries;
}

}  // namespace hiclens
