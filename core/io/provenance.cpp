#include "io/provenance.hpp"

#include "base/installation.hpp"

namespace hiclens {
namespace {

constexpr std::string_view predicted = "predicted, not balanced";

}  // namespace

Json provenance_of(const SourceInfo& source) {
  Json provenance{{"program", "HiCLens"},   {"version", version()},
                  {"values", "raw counts"}, {"input", source.file.filename().string()},
                  {"cell", source.name},    {"input_layout", source.report.layout}};
  if (!source.report.dropped.empty()) provenance["dropped"] = source.report.dropped;
  if (source.bare_prediction) add_prediction(provenance, *source.bare_prediction);
  return provenance;
}

void add_prediction(Json& provenance, const Prediction& prediction) {
  provenance["values"] = predicted;
  provenance["method"] = prediction.method;
  provenance["parameters"] = prediction.parameters;
  provenance["model_sha256"] = prediction.model_hash;
  provenance["resolution"] = prediction.resolution;
  provenance["max_distance"] = prediction.max_distance;
  if (prediction.cohort == 0) return;
  provenance["cells_drawn_on"] = prediction.cohort;
  provenance["within_labels"] = prediction.within_labels;
}

std::optional<Prediction> prediction_of(const std::string& metadata) {
  try {
    const Json json = Json::parse(metadata);
    if (json.at("program") != "HiCLens" || json.at("values") != predicted) return std::nullopt;
    return Prediction{json.at("method"),
                      json.at("parameters"),
                      json.at("model_sha256"),
                      json.at("resolution"),
                      json.at("max_distance"),
                      json.value<std::size_t>("cells_drawn_on", 0),
                      json.value("within_labels", false),
                      json.value("cell", "")};
  } catch (const Json::exception&) {
    return std::nullopt;  // another program's metadata
  }
}

}  // namespace hiclens
