#include "tasks/map_store.hpp"

#include <set>

namespace hiclens {
namespace {

constexpr std::size_t predictions_per_panel = 48 << 20;

}  // namespace

SourcePtr MapStore::source(const Subject& subject, const Job& job) {
  return sources_.get(subject.id, job, [&] { return subject.entry.load(job); });
}

MapPtr MapStore::raw(const Subject& subject, Bp resolution, const Job& job) {
  return maps_.get({subject.id, resolution}, job, [&]() -> MapPtr {
    const MapPtr map = source(subject, job.quiet())->map(resolution, job);
    return map->is_small() ? in_memory(map, job.quiet()) : map;
  });
}

std::shared_ptr<const Enhancer> MapStore::enhancer(const Recipe& recipe, const Job& job) {
  return enhancers_.get(recipe, job, [&] { return std::make_shared<Enhancer>(recipe, hardware_); });
}

ValueRange MapStore::range(const Subject& subject, Bp resolution, int chromosome, const Job& job) {
  return *ranges_.get({subject.id, resolution, chromosome}, job, [&] {
    const MapPtr map = raw(subject, resolution, job);
    return std::make_shared<ValueRange>(typical_range(*map, map->bins().of(chromosome), job));
  });
}

std::shared_ptr<const InsulationSubject> MapStore::panel(const PanelSource& panel, const Job& job) {
  return panels_.get(key_of(panel), job, [&] {
    const SourcePtr cell = source(*panel.subject, job.quiet());
    if (panel.kind == PanelSource::Kind::stored) {
      return std::make_shared<InsulationSubject>(stored_subject(*cell, panel.resolution, {}, hardware_, job));
    }
    const MapPtr counts = raw(*panel.subject, panel.resolution, job.part(0, 0.5));
    if (panel.kind == PanelSource::Kind::raw) {
      return std::make_shared<InsulationSubject>(raw_subject(counts, job.part(0.5, 1)));
    }
    const auto method = enhancer(panel.recipe, job);
    return std::make_shared<InsulationSubject>(enhanced_subject(
        method->enhance(counts, cell->info(), job.part(0.5, 1), predictions_per_panel), method));
  });
}

std::shared_ptr<const InsulationTrack> MapStore::track(const PanelSource& panel, int chromosome, Bin window,
                                                       bool with_boundaries, const Job& job) {
  return tracks_.get({key_of(panel), chromosome, window, with_boundaries}, job, [&] {
    const auto subject = this->panel(panel, job.quiet());
    if (!with_boundaries) {
      const Bin checked = insulation_window(*subject, window * panel.resolution);
      return std::make_shared<InsulationTrack>(measure_track(*subject, chromosome, checked, job));
    }
    auto called = std::make_shared<InsulationTrack>(*track(panel, chromosome, window, false, job.quiet()));
    called->boundaries = call_boundaries(*subject, *called, {}, job);
    return called;
  });
}

std::vector<Bp> viewing_resolutions(const SourceInfo& source) {
  const Bp base = source.resolutions.empty() ? 5'000 : source.resolutions.front();
  const Bp longest = std::ranges::max(source.genome->chromosomes(), {}, &Chromosome::length).length;
  std::set<Bp> offered(source.resolutions.begin(), source.resolutions.end());
  offered.insert(base);
  // Round sizes where the stored one divides them, and otherwise its doubles.
  for (Bp decade = 1; decade <= 1'000'000; decade *= 10) {
    for (const Bp step : {1, 2, 5}) {
      if (decade * step % base == 0) offered.insert(decade * step);
    }
  }
  if (40'000 % base == 0) offered.insert(40'000);
  for (Bp size = 2 * base; size <= longest / 100; size *= 2) {
    const auto near = offered.upper_bound(size / 2);
    if (near == offered.end() || *near > 2 * size) offered.insert(size);
  }
  std::erase_if(offered, [&](Bp size) { return size > base && size > longest / 10; });
  return {offered.begin(), offered.end()};
}

Bp resolution_for_view(const std::vector<Bp>& offered, Bp span, const ContactSummary& summary) {
  constexpr Bp most_bins = 400;
  constexpr double least_contacts_per_bin = 0.3;
  const double by_depth =
      least_contacts_per_bin * static_cast<double>(summary.covered_length) / std::max(summary.cis, 1.0);
  const Bp finest = std::max(span / most_bins, std::min(static_cast<Bp>(by_depth), span / 20));
  const auto fitting = std::ranges::lower_bound(offered, finest);
  return fitting == offered.end() ? offered.back() : *fitting;
}

}  // namespace hiclens
