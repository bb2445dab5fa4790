#include "study/maps/traced_map.hpp"

#include "analysis/balancing.hpp"
#include "contacts/derived_maps.hpp"
#include "study/maps/map_content.hpp"

namespace hiclens {

TracedMap traced_raw(const MapPtr& raw, const Job& job) {
  const CellProfile profile = profile_cell(raw, 0, job);
  return {.values = raw,
          .raw = raw,
          .usable = profile.usable,
          .visibility = std::make_shared<Visibility>(profile, Visibility::Of::counts)};
}

TracedMap traced_raw(const ContactSource& source, const MapPtr& raw, const Job& job) {
  TracedMap subject = traced_raw(raw, job);
  if (source.info().has_visibility && !source.info().prediction)
    subject.stored_visibility = source.stored_weights(raw->bins().resolution());
  return subject;
}

TracedMap traced_stored(const ContactSource& source, Bp resolution, const std::filesystem::path& model_file,
                        Hardware hardware, const Job& job) {
  const MapPtr raw = source.map(resolution, job.part(0, 0.5));
  const auto& prediction = source.info().prediction;
  if (!prediction) return traced_raw(source, raw, job.part(0.5, 1));
  TracedMap subject{.raw = raw};
  subject.values = source.map(resolution, job, Values::stored);
  subject.visibility = visibility_of({.values = subject.values, .raw_counts = subject.raw},
                                     predicted_bins(source, raw->bins()), job.part(0.5, 1));
  subject.usable = subject.visibility->usable();
  if (source.info().has_visibility) subject.stored_visibility = source.stored_weights(resolution);
  subject.enhancer = std::make_shared<Enhancer>(Recipe{.method = prediction->method,
                                                       .parameters = prediction->parameters,
                                                       .model_file = model_file,
                                                       .max_distance = prediction->max_distance},
                                                hardware);
  if (subject.enhancer->prediction(resolution).model_hash != prediction->model_hash) {
    job.notice(
        about_file(source.info().where(),
                   "it was enhanced with another model than the one now used for the null of boundaries",
                   "Give that model to match them"));
  }
  const Bp enhanced_at =
      source.info().offers(prediction->resolution) ? prediction->resolution : source.own_resolution();
  if (enhanced_at < resolution && resolution % enhanced_at == 0)
    subject.fine_raw = source.map(enhanced_at, job);
  const Bins fine(source.info().genome, prediction->resolution);
  const bool with_trans = prediction->parameters.contains("trans") && prediction->parameters.at("trans") != 0;
  subject.reach =
      with_trans
          ? raw->bins().size()
          : static_cast<Bin>(reach_in_bins(fine, prediction->max_distance) * fine.resolution() / resolution);
  return subject;
}

TracedMap traced_enhanced(const std::shared_ptr<const EnhancedMap>& map,
                          std::shared_ptr<const Enhancer> enhancer) {
  return {.values = map,
          .raw = map->profile().map,
          .usable = map->profile().usable,
          .visibility = std::make_shared<Visibility>(map->profile(), Visibility::Of::prediction),
          .enhancer = std::move(enhancer),
          .enhanced = map,
          .reach = map->reach()};
}

TracedMap balanced(TracedMap plain, std::vector<double> weights) {
  plain.usable = usable_by_weight(weights);
  plain.values = weighted(plain.values, std::move(weights));
  plain.correction = Correction::balancing;
  return plain;
}

TracedMap corrected(TracedMap plain) {
  if (std::vector<double> weights = std::exchange(plain.stored_visibility, {}); !weights.empty()) {
    plain = balanced(std::move(plain), std::move(weights));
  } else {
    plain.usable = plain.visibility->usable();
    plain.values = corrected_for_visibility(plain.values, plain.visibility);
  }
  plain.correction = Correction::visibility;
  return plain;
}

}  // namespace hiclens
