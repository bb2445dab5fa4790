#include "analysis/contact_summary.hpp"

#include <cmath>

namespace hiclens {
namespace {

void add_cis(ContactSummary& summary, Bp distance, double count) {
  summary.cis += count;
  if (distance >= ContactSummary::long_range) summary.cis_long_range += count;
  if (distance < 1000) return;
  const auto step = static_cast<int>(4 * std::log10(static_cast<double>(distance) / 1000));
  summary.by_distance.at(std::min(step, ContactSummary::decay_steps - 1)) += count;
}

}  // namespace

double ContactSummary::decay_edge(int step) { return 1000 * std::pow(10.0, step / 4.0); }

void ContactSummary::add(const ContactSummary& other) {
  contacts += other.contacts;
  cis += other.cis;
  cis_long_range += other.cis_long_range;
  std::ranges::transform(by_distance, other.by_distance, by_distance.begin(), std::plus());
}

ContactSummary summarise(const ContactSource& source, const std::optional<Region>& only, const Job& job) {
  ContactSummary summary;
  if (const Contacts* contacts = source.contacts()) {
    for (const Contact& contact : *contacts) {
      if (only && (contact.chromosome1 != only->chromosome || contact.chromosome2 != only->chromosome ||
                   contact.position1 < only->start || contact.position2 >= only->end)) {
        continue;
      }
      summary.contacts += contact.count;
      if (contact.chromosome1 != contact.chromosome2) continue;
      add_cis(summary, contact.position2 - contact.position1, contact.count);
    }
    return summary;
  }
  const MapPtr map = source.map(source.own_resolution(), job.quiet());
  const Bins& bins = map->bins();
  std::vector<double> by_bins;
  const BinRange counted_bins = only ? bins.of(*only) : bins.all();
  stream_pixels(*map, counted_bins, counted_bins, job, [&](const Pixels& block) {
    if (block.empty()) return;
    const BinRange chromosome = bins.of(bins.chromosome_of(block.front().row));
    by_bins.resize(std::max<std::size_t>(by_bins.size(), chromosome.size()));
    for (const Pixel& pixel : block) {
      summary.contacts += pixel.value;
      if (pixel.column < chromosome.end) by_bins[pixel.distance()] += pixel.value;
    }
  });
  for (Bp distance = 0; distance < std::ssize(by_bins); ++distance) {
    if (by_bins[distance] != 0) add_cis(summary, distance * bins.resolution(), by_bins[distance]);
  }
  return summary;
}

double depth_of(const ContactMap& map, const Job& job) {
  double depth = 0;
  stream_pixels(map, map.bins().all(), map.bins().all(), job, [&](const Pixels& block) {
    for (const Pixel& pixel : block) depth += pixel.distance() > 0 ? pixel.value : 0;
  });
  return depth;
}

}  // namespace hiclens
