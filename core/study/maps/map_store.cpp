#include "study/maps/map_store.hpp"

#include <atomic>
#include <set>

#include "analysis/balancing.hpp"
#include "base/files.hpp"
#include "contacts/derived_maps.hpp"
#include "io/tracks/annotation_reader.hpp"
#include "structure/distance_map.hpp"
#include "study/maps/structures.hpp"

namespace hiclens {
namespace {

constexpr std::size_t predictions_per_panel = 48 << 20;

}  // namespace

void MapStore::clear() {
  const auto clear_all = [](auto&... caches) { (caches.clear(), ...); };
  clear_all(sources_, maps_, depths_, enhancers_, annotations_, panels_, balances_, ranges_, expected_,
            structures_, tracks_, has_compartments_);
}

SourcePtr MapStore::source(const Subject& subject, const Job& job) {
  return sources_.get(subject.id, job, [&] { return subject.entry.load(job); });
}

MapPtr MapStore::raw(const Subject& subject, Bp resolution, const Job& job) {
  return maps_.get({subject.id, resolution}, job, [&]() -> MapPtr {
    const MapPtr map = source(subject, job.quiet())->map(resolution, job);
    return map->is_small() ? in_memory(map, job.quiet()) : map;
  });
}

std::shared_ptr<const Enhancer> MapStore::enhancer(const Recipe& recipe, const Job& job,
                                                   const CohortPtr& cohort) {
  // A model that has been trained further is another model.
  return enhancers_.get({recipe, cohort ? cohort->id() : 0, recipe.stamp()}, job,
                        [&] { return std::make_shared<Enhancer>(recipe, hardware_, cohort); });
}

std::shared_ptr<const Enhancer> MapStore::enhancer_of(const MapSpec& map, const Job& job) {
  const EnhancedValues* values = map.enhanced();
  return values != nullptr ? enhancer(values->recipe, job, values->cohort) : nullptr;
}

double MapStore::depth(const Subject& subject, Bp resolution, const Job& job) {
  const auto count = [&] {
    return std::make_shared<Small<double>>(depth_of(*raw(subject, resolution, job.quiet()), job));
  };
  return depths_.get({subject.id, resolution}, job, count)->value;
}

AnnotationPtr MapStore::annotation(const std::filesystem::path& file, const Job& job) {
  return annotations_.get(file.string() + file_stamp(file), job, [&] {
    AnnotationPtr track = read_annotation(file, job);
    if (!track->left_out().empty()) job.notice(file.filename().string() + ": " + track->left_out() + ".");
    return track;
  });
}

std::shared_ptr<const MapStore::Balance> MapStore::balance(const MapSpec& panel, const Job& job) {
  return balances_.get(panel.key(), job, [&] {
    auto found = std::make_shared<Balance>();
    const SourcePtr cell = source(*panel.subject, job.quiet());
    // A prediction's weights are not those of balancing, nor of its raw counts.
    if (panel.is<RawCounts>() && !cell->info().prediction)
      found->weights = cell->stored_weights(panel.resolution);
    if (!found->weights.empty()) return found;
    const MapPtr map = this->panel(panel.with(Correction::none), job.part(0, 0.1))->values;
    try {
      found->weights = balancing_weights(*map, job.part(0.1, 1));
    } catch (const UserError& error) {
      found->refusal = error.what();
    }
    return found;
  });
}

bool MapStore::can_balance(const MapSpec& panel, const Job& job) {
  return balance(panel, job)->refusal.empty();
}

TracedMap MapStore::make_panel(const MapSpec& panel, const Job& job) {
  if (panel.correction == Correction::visibility)
    return corrected(*this->panel(panel.with(Correction::none), job));
  if (panel.is_balanced()) {
    const auto found = balance(panel, job);
    if (!found->refusal.empty()) throw UserError(found->refusal);
    return balanced(*this->panel(panel.with(Correction::none), job.quiet()), found->weights);
  }
  const SourcePtr cell = source(*panel.subject, job.quiet());
  if (panel.is<StoredPrediction>()) return traced_stored(*cell, panel.resolution, {}, hardware_, job);
  const MapPtr counts = raw(*panel.subject, panel.resolution, job.part(0, 0.5));
  if (const BeadDistances* distances = panel.distances()) {
    if (!distances->structure)
      throw UserError("Build or open a structure in the 3D pane to see its distances here.");
    TracedMap subject{.raw = counts};
    subject.values = distance_map(compute_structure(*this, *distances->structure, {}, job)->structure(),
                                  distances->homologue, counts->bins(), subject.usable);
    return subject;
  }
  if (panel.is<RawCounts>()) return traced_raw(*cell, counts, job.part(0.5, 1));
  require_raw_counts(cell->info(), "enhancing");
  const auto method = enhancer_of(panel, job);
  return traced_enhanced(
      method->enhance(counts, panel.subject->info, job.part(0.5, 1), predictions_per_panel), method);
}

std::shared_ptr<const TracedMap> MapStore::panel(const MapSpec& panel, const Job& job) {
  return panels_.get(panel.key(), job, [&] { return std::make_shared<TracedMap>(make_panel(panel, job)); });
}

ValueRange MapStore::range(const MapSpec& panel, int chromosome, const Job& job) {
  const MapSpec ranged = panel.is_balanced() ? panel : MapSpec{panel.subject, panel.resolution};
  const auto measure = [&] {
    const MapPtr map =
        panel.is_balanced() ? this->panel(panel, job)->values : raw(*panel.subject, panel.resolution, job);
    return std::make_shared<Small<ValueRange>>(typical_range(*map, map->bins().of(chromosome), job));
  };
  return ranges_.get({ranged.key(), chromosome}, job, measure)->value;
}

std::shared_ptr<const Expected> MapStore::expected(const MapSpec& panel, int first, int second,
                                                   const Job& job) {
  if (first > second) std::swap(first, second);
  return expected_.get({panel.key(), first, second}, job, [&] {
    const auto subject = this->panel(panel, job);
    const ContactMap& map = *subject->values;
    const Bins& bins = map.bins();
    if (first == second)
      return std::make_shared<Expected>(
          expected_by_distance(map, bins.of(first), subject->usable, subject->reach, job));
    const std::vector mean{expected_between(map, bins.of(first), bins.of(second), subject->usable, job)};
    return std::make_shared<Expected>(mean, mean);
  });
}

std::vector<Bp> viewing_resolutions(const SourceInfo& source) {
  const Bp base = source.resolutions.empty() ? 5'000 : source.resolutions.front();
  const Bp longest = source.genome->longest();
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

Bp resolution_for_view(const std::vector<Bp>& offered, Bp span, const ContactSummary& summary, Bp most_bins) {
  // With fewer contacts off the diagonal, each stands alone and looks like a loop.
  constexpr double least_contacts_per_bin = 1;
  constexpr Bp fewest_bins = 20;
  const auto is_filled = [&](Bp size) {
    const double bins = static_cast<double>(summary.covered_length) / static_cast<double>(size);
    return summary.cis_beyond(size) >= least_contacts_per_bin * bins;
  };
  const auto fitting = std::ranges::find_if(offered, [&](Bp size) {
    return size >= span / most_bins && (size >= span / fewest_bins || is_filled(size));
  });
  return fitting == offered.end() ? offered.back() : *fitting;
}

}  // namespace hiclens
