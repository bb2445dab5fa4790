#include "study/tracks/cell_boundaries.hpp"

#include <cmath>

#include "numerics/statistics.hpp"
#include "study/tracks/boundaries.hpp"

namespace hiclens {
namespace {

/// Bytes. Predictions are read twice: for the weights, and for the scores.
constexpr std::size_t kept_predictions = 16 << 20;

}  // namespace

CellBoundaries cell_boundaries(const MapPtr& raw, const SourceInfo& cell,
                               const std::shared_ptr<const Enhancer>& enhancer, const Chromosome& chromosome,
                               BinCount window, std::uint64_t seed, const Job& job) {
  const Bp resolution = raw->bins().resolution();
  const auto bins = static_cast<Bin>((chromosome.length + resolution - 1) / resolution);
  CellBoundaries found{std::vector(bins, missing), std::vector(bins, Call::too_few_contacts)};
  const auto own = raw->bins().genome().find(chromosome.name);
  if (!own) return found;
  const TracedMap subject =
      corrected(enhancer ? traced_enhanced(enhancer->enhance(raw, cell, job, kept_predictions), enhancer)
                         : traced_raw(raw, job));
  const InsulationTrack track =
      measure_track(subject, *own, insulation_window(subject, window * resolution), job);
  const std::vector<double> scores = trusted_scores(subject, track);
  const BinRange shared{0, std::min(bins, raw->bins().of(*own).size())};
  const auto raw_at = [&](Bin bin) { return shared.contains(bin) ? track.raw_contacts[bin] : 0; };
  for (Bin bin = 0; bin < shared.end; ++bin) {
    found.insulation[bin] = scores[bin];
    if (!std::isnan(found.insulation[bin]) &&
        raw_at(bin - window) + raw_at(bin + window) >= least_flanking_contacts) {
      found.calls[bin] = Call::none;
    }
  }
  for (const Boundary& boundary : call_boundaries(subject, track, {.seed = seed}, job)) {
    const BinRange near = shared.within({boundary.bin.index - 1, boundary.bin.index + 2});
    std::ranges::replace(std::span(found.calls).subspan(near.begin, near.size()), Call::none, Call::boundary);
  }
  return found;
}

}  // namespace hiclens
