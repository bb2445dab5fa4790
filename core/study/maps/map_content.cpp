#include "study/maps/map_content.hpp"

#include <cmath>
#include <format>
#include <ranges>

#include "analysis/balancing.hpp"
#include "analysis/contact_summary.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/sampling.hpp"

namespace hiclens {
namespace {

MapContent within_region(MapContent content, const MapChoice& choice) {
  if (choice.region.empty()) return content;
  CoolerContent& map = content.map;
  const BinRange bins = choice.bins_of(map.values->bins());
  map.values = cropped(map.values, bins);
  if (map.raw_counts) map.raw_counts = cropped(map.raw_counts, bins);
  if (map.visibility) map.visibility = std::make_shared<Visibility>(map.visibility->within(bins));
  content.provenance["region"] = choice.region;
  return content;
}

}  // namespace

std::vector<std::uint8_t> predicted_bins(const ContactSource& source, const Bins& bins) {
  if (!source.info().prediction) return {};
  for (const Bp stored : source.info().resolutions | std::views::reverse) {
    if (bins.resolution() % stored != 0) continue;
    return coarsened_mask(usable_by_weight(source.stored_weights(stored)), Bins(bins.shared_genome(), stored),
                          bins);
  }
  return {};
}

VisibilityPtr visibility_of(const CoolerContent& content, std::span<const std::uint8_t> mask,
                            const Job& job) {
  const CellProfile counts = profile_cell(content.raw_counts ? content.raw_counts : content.values, 0, job);
  return std::make_shared<Visibility>(
      counts, content.raw_counts ? Visibility::Of::prediction : Visibility::Of::counts, mask);
}

MapContent stored_content(const ContactSource& source, const MapChoice& choice, Values values,
                          const Job& job) {
  const Bp resolution = choice.resolution_of(source);
  MapContent content{{.values = source.map(resolution, job, values)}, provenance_of(source.info())};
  if (const auto& prediction = source.info().prediction; prediction && values == Values::stored) {
    content.map.raw_counts = source.map(resolution, job.quiet());
    add_prediction(content.provenance, *prediction);
  }
  if (content.map.raw_counts || source.info().is_pool) {
    content.map.visibility =
        visibility_of(content.map, predicted_bins(source, content.map.values->bins()), job.quiet());
  }
  return within_region(std::move(content), choice);
}

MapContent enhanced_content(const ContactSource& source, const std::string& name, const MapChoice& choice,
                            const Enhancer& enhancer, Layer layer, const Job& job) {
  require_raw_counts(source.info(), "enhancing");
  const Bp resolution = choice.resolution_of(source);
  const MapPtr raw = source.map(resolution, job.part(0, 0.5));
  const auto enhanced = enhancer.enhance(raw, {name, source.info().file}, job.part(0.5, 1));

  MapContent content{{.values = enhanced,
                      .raw_counts = raw,

                      .rounded = enhancer.precision() == Precision::automatic},
                     provenance_of(source.info())};
  content.has_nothing_to_enhance = enhanced->profile().near_contacts == 0;
  content.map.visibility = visibility_of(content.map, enhanced->profile().usable, job.quiet());
  add_prediction(content.provenance, enhancer.prediction(resolution));
  content.provenance["reach_bins"] = enhanced->reach();
  content.provenance["device"] = enhanced->fit().device();
  content.seconds = [enhanced](const Job& trial) {
    return enhanced->fit().seconds_for(enhanced->profile(), enhanced->reach(), trial);
  };
  if (enhancer.method().calls_zeros) {
    content.has_unreliable_zeros = !enhanced->calls_are_reliable();
    content.provenance["structural_zeros"] =
        content.has_unreliable_zeros ? "unreliable at this depth; the map keeps the imputed values"
                                     : "called, and zero in the map";
  }
  if (layer == Layer::structural_zeros) {
    content.map = {.values = structural_zero_map(enhanced)};
    content.provenance["values"] = structural_zero_values;
  }
  return within_region(within_region(std::move(content), {.region = enhancer.region()}), choice);
}

MapContent thinned_content(const ContactSource& source, const MapChoice& choice, Thinning thinning,
                           std::uint64_t seed, bool rest, const Job& job) {
  const MapPtr raw = source.map(choice.resolution_of(source), job.part(0, 0.5));
  MapContent content = within_region({{.values = raw}, provenance_of(source.info())}, choice);
  const auto whole = in_memory(content.map.values, job.part(0.5, 1));
  if (!has_whole_counts(whole->pixels())) refuse_fractions(source.info(), "thinning");
  Random random = random_stream(seed, stable_hash(source.info().name));
  const MapSplit split = thinning.fraction > 0 ? split_by_fraction(*whole, thinning.fraction, random)
                                               : split_to_depth(*whole, thinning.contacts, random);
  if (const double depth = depth_of(*whole, job.quiet()); depth < thinning.contacts && !rest) {
    job.notice(std::format("{} has only {} off the diagonal; all were kept.", source.info().name,
                           counted(depth, "contact")));
  }
  content.map.values = rest ? split.rest : split.kept;
  content.provenance["thinning"] = {
      {"fraction", thinning.fraction}, {"contacts", thinning.contacts}, {"part", rest ? "rest" : "kept"}};
  return content;
}

}  // namespace hiclens
