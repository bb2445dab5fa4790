#include "analysis/contact_summary.hpp"

#include <cmath>
#include <numeric>

namespace hiclens {
namespace {

constexpr int slices = 16;

/// Adds up contacts, and where along each chromosome they lie.
class SummaryTally {
 public:
  explicit SummaryTally(const Genome& genome) : genome_(genome), by_slice_(genome.size()) {}

  void add_any(double count) { summary_.contacts += count; }

  void add_place(int chromosome, Bp position, double count) {
    by_slice_[chromosome][position * slices / genome_[chromosome].length] += count;
  }

  void add_distance(Bp distance, double count) {
    static const auto edges = [] {
      std::array<Bp, ContactSummary::decay_steps> from{};
      for (int step = 0; Bp& edge : from) edge = std::llround(ContactSummary::decay_edge(step++));
      return from;
    }();
    summary_.cis += count;
    if (distance >= ContactSummary::long_range) summary_.cis_long_range += count;
    if (distance >= ContactSummary::long_range && distance < ContactSummary::mitotic_range)
      summary_.mitotic += count;
    const auto steps = std::ranges::count_if(edges, [distance](Bp edge) { return edge <= distance; });
    if (steps > 0) summary_.by_distance[steps - 1] += count;
  }

  ContactSummary finish() {
    std::vector<double> totals;
    totals.reserve(by_slice_.size());
    for (const auto& counts : by_slice_) totals.push_back(std::reduce(counts.begin(), counts.end()));
    const double most = std::ranges::max(totals);
    // Backwards, so that the first of the well-covered chromosomes is chosen.
    for (int at = genome_.size() - 1; at >= 0; --at) {
      const Bp length = genome_[at].length;
      if (totals[at] > 0) summary_.covered_length += length;
      if (totals[at] < most / 2) continue;
      const Bp slice = std::ranges::max_element(by_slice_[at]) - by_slice_[at].begin();
      summary_.busy_place = {at, slice * length / slices, (slice + 1) * length / slices};
    }
    return summary_;
  }

 private:
  const Genome& genome_;
  ContactSummary summary_;
  std::vector<std::array<double, slices>> by_slice_;
};

void tally_contacts(SummaryTally& tally, const Contacts& contacts, const std::optional<Region>& only) {
  for (const Contact& contact : contacts) {
    const bool cis = contact.chromosome1 == contact.chromosome2;
    if (only && (!cis || contact.chromosome1 != only->chromosome || contact.position1 < only->start ||
                 contact.position2 >= only->end)) {
      continue;
    }
    tally.add_any(contact.count);
    if (!cis) continue;
    tally.add_place(contact.chromosome1, contact.position1, contact.count);
    tally.add_distance(contact.position2 - contact.position1, contact.count);
  }
}

void tally_map(SummaryTally& tally, const ContactMap& map, const std::optional<Region>& only,
               const Job& job) {
  const Bins& bins = map.bins();
  const BinRange wanted = only ? bins.of(*only) : bins.all();
  std::vector<double> by_bins;
  stream_pixels(map, wanted, wanted, job, [&](const Pixels& block) {
    if (block.empty()) return;
    const int chromosome = bins.chromosome_of(block.front().row);
    const BinRange own = bins.of(chromosome);
    by_bins.resize(std::max<std::size_t>(by_bins.size(), own.size()));
    for (auto pixel = block.begin(); pixel != block.end();) {
      const Bin row = pixel->row;
      double cis = 0;
      for (; pixel != block.end() && pixel->row == row; ++pixel) {
        tally.add_any(pixel->value);
        if (pixel->column >= own.end) continue;
        by_bins[pixel->distance()] += pixel->value;
        cis += pixel->value;
      }
      tally.add_place(chromosome, (row - own.begin) * bins.resolution(), cis);
    }
  });
  for (Bp distance = 0; distance < std::ssize(by_bins); ++distance) {
    if (by_bins[distance] != 0) tally.add_distance(distance * bins.resolution(), by_bins[distance]);
  }
}

}  // namespace

double ContactSummary::decay_edge(int step) { return 1000 * std::pow(10.0, step / 4.0); }

double ContactSummary::cis_beyond(Bp distance) const {
  double sum = 0;
  for (int step = 0; step < decay_steps; ++step)
    sum += decay_edge(step + 1) > static_cast<double>(distance) ? by_distance.at(step) : 0;
  return sum;
}

void ContactSummary::add(const ContactSummary& other) {
  contacts += other.contacts;
  cis += other.cis;
  if (other.covered_length > covered_length) {
    covered_length = other.covered_length;
    busy_place = other.busy_place;
  }
  cis_long_range += other.cis_long_range;
  mitotic += other.mitotic;
  std::ranges::transform(by_distance, other.by_distance, by_distance.begin(), std::plus());
}

ContactSummary summarise(const ContactSource& source, const std::optional<Region>& only, const Job& job) {
  SummaryTally tally(*source.info().genome);
  if (const Contacts* contacts = source.contacts()) {
    tally_contacts(tally, *contacts, only);
    return tally.finish();
  }
  MapPtr map = source.map(source.own_resolution(), job.quiet());
  for (const Bp coarser : source.info().resolutions) {
    if (!only && !map->is_small() && coarser > map->bins().resolution())
      map = source.map(coarser, job.quiet());
  }
  tally_map(tally, *map, only, job);
  return tally.finish();
}

double depth_of(const ContactMap& map, const Job& job) {
  double depth = 0;
  stream_pixels(map, map.bins().all(), map.bins().all(), job, [&](const Pixels& block) {
    for (const Pixel& pixel : block) depth += pixel.distance() > 0 ? pixel.value : 0;
  });
  return depth;
}

}  // namespace hiclens
