#include "tasks/traced_map.hpp"

#include "tasks/map_content.hpp"

namespace hiclens {

TracedMap traced_raw(const MapPtr& raw, const Job& job) {
  return {.values = raw, .raw = raw, .usable = profile_cell(raw, 0, job).usable};
}

TracedMap traced_stored(const ContactSource& source, Bp resolution, const std::filesystem::path& model_file,
                        Hardware hardware, const Job& job) {
  const MapPtr raw = source.map(resolution, job.part(0, 0.5));
  const auto& prediction = source.info().prediction;
  if (!prediction) return traced_raw(raw, job.part(0.5, 1));
  TracedMap subject{.raw = raw};
  subject.values = source.map(resolution, job, Values::stored);
  subject.usable = usable_bins_of(source, subject.raw, job.part(0.5, 1));
  subject.enhancer = std::make_shared<Enhancer>(
      Recipe{prediction->method, prediction->parameters, model_file, prediction->max_distance}, hardware);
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
          .enhancer = std::move(enhancer),
          .reach = map->reach()};
}

}  // namespace hiclens
