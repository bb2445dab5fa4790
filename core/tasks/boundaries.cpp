#include "tasks/boundaries.hpp"

#include <cmath>
#include <format>

#include "analysis/boundary_threshold.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/sampling.hpp"

namespace hiclens {
namespace {

/// A short chromosome is shuffled several times, so that its null is about this long.
constexpr Bin null_bins = 3000;
constexpr int most_shuffles = 20;

std::span<const std::uint8_t> usable_in(const TracedMap& subject, BinRange bins) {
  return std::span(subject.usable).subspan(bins.begin, bins.size());
}

/// Raw counts are scored over all bins, as cooltools does without weights; but a dip that a gap
/// causes is no boundary, so candidates must keep their distance from gaps.
std::vector<double> candidate_strengths(const Insulation& insulation, std::span<const std::uint8_t> usable,
                                        Bin window) {
  std::vector<double> strengths = insulation.strength;
  const std::vector<double> pixels = valid_diamond_pixels(static_cast<Bin>(usable.size()), window, usable);
  for (std::size_t bin = 0; bin < strengths.size(); ++bin) {
    if (!is_mostly_valid(pixels[bin], window)) strengths[bin] = std::nan("");
  }
  return strengths;
}

std::vector<double> null_strengths(const TracedMap& subject, const InsulationTrack& track, int shuffles,
                                   std::uint64_t seed, const Job& job) {
  const Bins& bins = subject.values->bins();
  const auto usable = usable_in(subject, bins.of(track.chromosome));
  const ContactMap& raw = subject.fine_raw ? *subject.fine_raw : *subject.raw;
  const auto counts = extracted(raw, std::array{raw.bins().of(track.chromosome)}, job.quiet());
  const auto factor = static_cast<std::size_t>(bins.resolution() / counts->bins().resolution());
  std::vector<std::uint8_t> fine_usable(counts->bins().size());
  for (std::size_t bin = 0; bin < fine_usable.size(); ++bin) fine_usable[bin] = usable[bin / factor];

  std::vector<std::vector<double>> strengths(shuffles);
  job.for_each_part(shuffles, [&](std::size_t shuffle, const Job& part) {
    Random random = random_stream(seed + shuffle, track.chromosome);
    MapPtr null = std::make_shared<SparseMap>(
        counts->bins(),
        shuffled_along_diagonals(counts->pixels(), counts->bins().all(), fine_usable, random, part));
    if (const auto method = subject.enhancer ? subject.enhancer->for_null() : nullptr)
      null = method->enhance(null, {}, part.quiet());
    null = coarsened(null, bins.resolution());
    const auto mask = subject.is_masked() ? usable : std::span<const std::uint8_t>();
    strengths[shuffle] = candidate_strengths(
        measure_insulation(*null, null->bins().all(), track.window, mask, part), usable, track.window);
  });
  std::vector<double> all;
  for (const std::vector<double>& some : strengths) all.insert(all.end(), some.begin(), some.end());
  return all;
}

}  // namespace

Bin insulation_window(const TracedMap& subject, Bp window) {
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
  return static_cast<Bin>(window / resolution);
}

InsulationTrack measure_track(const TracedMap& subject, int chromosome, Bin window, const Job& job) {
  const BinRange bins = subject.values->bins().of(chromosome);
  const auto mask = subject.is_masked() ? usable_in(subject, bins) : std::span<const std::uint8_t>();
  InsulationTrack track{chromosome, window, measure_insulation(*subject.values, bins, window, mask, job)};
  track.raw_contacts = subject.is_masked() ? sum_squares(*subject.raw, bins, {0, window}, {}, job.quiet())
                                           : track.insulation.contacts;
  return track;
}

std::vector<Boundary> boundaries_from(const std::vector<double>& strengths, double threshold,
                                      const std::vector<double>& raw_contacts, Bin window) {
  const auto bins = static_cast<Bin>(strengths.size());
  const auto raw_at = [&](Bin bin) { return raw_contacts[std::clamp(bin, 0, bins - 1)]; };
  std::vector<Boundary> boundaries;
  for (Bin bin = 0; bin < bins; ++bin) {
    if (!(strengths[bin] >= threshold)) continue;
    boundaries.push_back({bin, strengths[bin], raw_at(bin), raw_at(bin - window), raw_at(bin + window)});
  }
  return boundaries;
}

std::vector<Boundary> call_boundaries(const TracedMap& subject, const InsulationTrack& track,
                                      const BoundaryRule& rule, const Job& job) {
  const BinRange bins = subject.values->bins().of(track.chromosome);
  const std::vector<double> strengths =
      candidate_strengths(track.insulation, usable_in(subject, bins), track.window);
  if (std::ranges::all_of(strengths, [](double strength) { return std::isnan(strength); })) return {};
  const int shuffles = std::min((null_bins + bins.size() - 1) / bins.size(), most_shuffles);
  const double threshold =
      rule.least_strength
          ? *rule.least_strength
          : threshold_against_null(strengths, null_strengths(subject, track, shuffles, rule.seed, job),
                                   shuffles);

  std::vector<Boundary> boundaries = boundaries_from(strengths, threshold, track.raw_contacts, track.window);
  // A prediction can dip where the cell has no contact at all, as between two stretches of poor coverage.
  if (subject.enhancer && !rule.least_strength) {
    std::erase_if(boundaries,
                  [](const Boundary& boundary) { return boundary.raw_left + boundary.raw_right == 0; });
  }
  return boundaries;
}

}  // namespace hiclens
