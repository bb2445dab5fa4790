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
  if (!prediction.only_in.empty()) provenance["only_in"] = prediction.only_in;
  if (!prediction.bulk.empty()) provenance["bulk"] = prediction.bulk;
  if (prediction.seed != 0) provenance["method_seed"] = prediction.seed;
  if (prediction.cohort == 0) return;
  provenance["cells_drawn_on"] = prediction.cohort;
  provenance["within_labels"] = prediction.within_labels;
}

void add_origin(Json& provenance, const std::filesystem::path& input) {
  std::error_code missing;
  const std::uintmax_t bytes = std::filesystem::file_size(input, missing);
  if (!missing) provenance["made_from"] = {{"file", input.filename().string()}, {"bytes", bytes}};
}

std::optional<Origin> origin_of(const std::string& metadata) {
  if (metadata.empty()) return std::nullopt;
  try {
    const Json json = Json::parse(metadata);
    if (json.at("program") != "HiCLens") return std::nullopt;
    const Json input = json.value("made_from", Json::object());
    return Origin{.file = input.value("file", json.value("input", "")),
                  .bytes = input.value<std::uintmax_t>("bytes", 0),
                  .cell = json.value("cell", ""),
                  .is_prediction = json.contains("method")};
  } catch (const Json::exception&) {
    return std::nullopt;  // another program's metadata
  }
}

std::optional<Prediction> prediction_of(const std::string& metadata) {
  try {
    const Json json = Json::parse(metadata);
    if (json.at("program") != "HiCLens" || json.at("values") != predicted) return std::nullopt;
    return Prediction{.method = json.at("method"),
                      .parameters = json.at("parameters"),
                      .model_hash = json.at("model_sha256"),
                      .resolution = json.at("resolution"),
                      .max_distance = json.at("max_distance"),
                      .cohort = json.value<std::size_t>("cells_drawn_on", 0),
                      .within_labels = json.value("within_labels", false),
                      .cell = json.value("cell", ""),
                      .only_in = json.value("only_in", ""),
                      .bulk = json.value("bulk", ""),
                      .seed = json.value<std::uint64_t>("method_seed", 0)};
  } catch (const Json::exception&) {
    return std::nullopt;  // another program's metadata
  }
}

}  // namespace hiclens
