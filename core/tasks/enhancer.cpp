#include "tasks/enhancer.hpp"

#include <format>

#include "base/installation.hpp"
#include "io/models/model_file.hpp"

namespace hiclens {

std::filesystem::path shipped_model(const Method& method) {
  return resource_folder() / "models" / (method.name + ".safetensors");
}

void refuse_fractions(const SourceInfo& source, std::string_view purpose) {
  refuse_file(source.where(),
              std::format("its values are not whole numbers, and {} needs raw counts", purpose),
              "Give the map as it was before balancing or imputation");
}

Enhancer::Enhancer(const Recipe& recipe, Hardware hardware)
    : method_(&find_method(recipe.method)),
      settings_{.parameters = method_->completed(recipe.parameters), .hardware = hardware},
      max_distance_(recipe.max_distance) {
  if (method_->learned) {
    settings_.model = std::make_shared<Model>(
        read_model(recipe.model_file.empty() ? shipped_model(*method_) : recipe.model_file));
  } else if (!recipe.model_file.empty()) {
    throw UserError(std::format("The method {} takes no model.", method_->name));
  }
}

FitPtr Enhancer::fit(const Job& job) const {
  const std::scoped_lock lock(mutex_);
  if (!fit_) fit_ = method_->prepare(settings_, job);
  return fit_;
}

std::shared_ptr<const EnhancedMap> Enhancer::enhance(const MapPtr& raw, const SourceInfo& source,
                                                     const Job& job, std::size_t cache_bytes) const {
  auto map = std::make_shared<EnhancedMap>(raw, fit(job), max_distance_, job, EnhancedPart{cache_bytes});
  if (map->profile().has_negative_values || (method_->learned && !map->profile().whole_counts)) {
    refuse_fractions(source, method_->label);
  }
  return map;
}

Prediction Enhancer::prediction(Bp resolution) const {
  return {method_->name, settings_.parameters, settings_.model ? settings_.model->hash : "", resolution,
          max_distance_};
}

}  // namespace hiclens
