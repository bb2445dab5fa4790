#include "study/project/migration.hpp"

#include <algorithm>

#include "methods/method.hpp"

namespace hiclens {
namespace {

/// Version 1 gave a choice by its number, and a switch as 0 or 1.
SortedJson option_value(const std::string& method, const std::string& name, double value) {
  const auto own = std::ranges::find(methods(), method, &Method::name);
  if (own == methods().end()) return value;
  const auto parameter = std::ranges::find(own->parameters, name, &Parameter::name);
  if (parameter == own->parameters.end()) return value;
  if (parameter->kind == Parameter::Kind::on_off) return value != 0;
  if (value < 0 || value >= static_cast<double>(parameter->choices.size())) return value;
  return parameter->choices[static_cast<std::size_t>(value)];
}

SortedJson enhance_job_of(const SortedJson& batch) {
  const SortedJson& recipe = batch.at("recipe");
  const std::string method = recipe.value("method", "lens");
  SortedJson options{{"method", method},
                     {"cells", batch.at("cells")},
                     {"resolution", batch.at("resolution")},
                     {"max-distance", recipe.value("max_distance", Bp{0})},
                     {"only-in", recipe.value("region", "")},
                     {"within-labels", recipe.value("within_labels", false)}};
  for (const auto& [name, value] : recipe.value("parameters", ParameterValues()))
    options[name] = option_value(method, name, value);
  SortedJson files{{"output", SortedJson::array({batch.at("output")})}};
  for (const auto& [option, old_name] : {std::pair("model", "model_file"), std::pair("bulk", "bulk_file")}) {
    if (const std::string file = recipe.value(old_name, ""); !file.empty())
      files[option] = SortedJson::array({file});
  }
  return {{"command", "enhance"}, {"options", options}, {"files", files}};
}

}  // namespace

void migrate_from_version_1(SortedJson& project) {
  SortedJson batches = SortedJson::array();
  for (const SortedJson& batch : project.value("results", SortedJson::array()))
    batches.push_back({{"job", enhance_job_of(batch)}, {"finished", batch.at("finished")}});
  project["batches"] = std::move(batches);
  project["results"] = SortedJson::array();
  project["version"] = 2;
}

}  // namespace hiclens
