#include "study/maps/map_spec.hpp"

#include <algorithm>
#include <format>

#include "methods/method.hpp"

namespace hiclens {

MapSpec::Key MapSpec::key() const {
  Recipe recipe;
  std::string rest;
  if (const EnhancedValues* own = enhanced()) {
    recipe = own->recipe;
    rest = std::format("{} {}", own->cohort ? own->cohort->id() : 0, recipe.stamp());
  }
  if (const BeadDistances* own = distances(); own != nullptr && own->structure)
    rest = std::format("{} {}", own->structure->id, static_cast<int>(own->homologue));
  return {subject->id, resolution, values.index(), correction, recipe, rest};
}

EnhancedValues enhanced_values(const Subject& subject, const Recipe& recipe, const CohortPtr& cohort) {
  const Method* method = method_named(recipe.method);
  if (method == nullptr || !method->many_cells) return {recipe};
  if (subject.members.empty() && subject.fraction >= 1) return {recipe, cohort};
  if (method->fallback.empty()) return {recipe};
  return {{.method = method->fallback, .model_file = recipe.model_file, .max_distance = recipe.max_distance}};
}

}  // namespace hiclens
