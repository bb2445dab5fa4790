#include "jobs/evaluate/insulation_agreement.hpp"

#include "analysis/insulation.hpp"
#include "analysis/visibility.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

constexpr BinCount diamond_bins = 10;
/// Bins this near a boundary count neither for nor against.
constexpr BinCount near_bins = 2;

}  // namespace

std::vector<double> relative_insulation(const MapPtr& counts, const MapPtr& values, const Job& job) {
  // Counts too are corrected in full, or two maps would agree by the coverage that is left in both.
  const auto visibility =
      std::make_shared<Visibility>(profile_cell(counts, 0, job), Visibility::Of::prediction);
  const MapPtr map = corrected_for_visibility(values, visibility);
  std::vector<double> all;
  for (int chromosome = 0; chromosome < map->bins().genome().size(); ++chromosome) {
    const BinRange bins = map->bins().of(chromosome);
    const std::span usable = std::span(visibility->usable()).subspan(bins.begin, bins.size());
    const Insulation insulation = measure_insulation(*map, bins, diamond_bins, usable, job);
    std::vector<double> means(bins.size(), missing);
    for (Bin bin = 0; bin < bins.size(); ++bin) {
      if (is_mostly_valid(insulation.valid_pixels[bin], diamond_bins))
        means[bin] = insulation.contacts[bin] / insulation.valid_pixels[bin];
    }
    const double usual = mean_of(means);
    for (const double mean : means) all.push_back(mean / usual);
  }
  return all;
}

std::vector<bool> bins_with_boundary(const Annotation& boundaries, const Bins& bins,
                                     std::span<const BinRange> parts) {
  std::vector<bool> all;
  for (const BinRange part : parts) {
    const Region first = bins.region_of(part.begin);
    const Span span{first.start, bins.region_of(part.end - 1).end};
    const std::size_t offset = all.size();
    all.resize(offset + part.size());
    for (const Feature& boundary : boundaries.features(bins.genome()[first.chromosome].name, span)) {
      const Bp middle = boundary.span.middle();
      if (middle >= span.start && middle < span.end)
        all[offset + ((middle - span.start) / bins.resolution())] = true;
    }
  }
  return all;
}

double boundary_auc(std::span<const double> insulation, const std::vector<bool>& is_boundary) {
  const BinRange all{0, static_cast<Bin>(is_boundary.size())};
  std::vector<double> at_boundaries;
  std::vector<double> elsewhere;
  for (Bin bin = 0; bin < all.end; ++bin) {
    const BinRange near = all.within({bin - near_bins, bin + near_bins + 1});
    if (is_boundary[bin]) at_boundaries.push_back(insulation[bin]);
    if (std::count(is_boundary.begin() + near.begin, is_boundary.begin() + near.end, true) == 0)
      elsewhere.push_back(insulation[bin]);
  }
  return area_under_curve(std::move(elsewhere), std::move(at_boundaries));
}

}  // namespace hiclens
