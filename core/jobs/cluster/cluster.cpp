#include "jobs/cluster/cluster.hpp"

#include <format>

#include "study/cells/derived_cells.hpp"
#include "study/project/stored_forms.hpp"

namespace hiclens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Embedding, scores, directions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(EmbeddedCells, names, left_out, depths, resolution, values,
                                                embedding, umap, before, used_labels)

namespace {

Json agreement_json(const LabelAgreement& agreement) {
  Json json{{"ari", agreement.ari}, {"misclassification", agreement.misclassification}};
  for (std::size_t at = 0; const std::string& label : agreement.labels)
    json["confusion"][label] = agreement.confusion[at++];
  return json;
}

void say_confusion(const LabelAgreement& agreement, const Run& run) {
  for (std::size_t at = 0; at < agreement.labels.size(); ++at) {
    std::string row = std::format("  {:<16}", agreement.labels[at]);
    for (const double count : agreement.confusion[at]) row += std::format("{:>6}", count);
    run.say(row);
  }
}

}  // namespace

void Cluster::declare(FieldList& fields) {
  fields.output("output", output, "A table (.tsv) of cell, cluster and coordinates").required();
  fields.add("k", k, "The number of clusters").within(1, most_clusters).required();
  fields.add("stored", takes_stored, "Cluster the predictions that the input holds, not its raw counts")
      .applies(recipe.method.empty(), "without --method");
  declare_method(fields, "method", recipe,
                 "Impute with this method first; by default raw counts are clustered");
  declare_common(fields, Uses{.labels = true, .region = !takes_stored, .seed = true}.with(recipe));
}

EmbeddedCells Cluster::compute(Run& run) const {
  std::vector<CellEntry> chosen = run.cells();
  const bool takes_all = cells.empty() && shard.empty() && choice.region.empty();
  for (CellEntry& cell : chosen) {
    if (!choice.region.empty()) cell = cropped_cell(cell, choice.region);
  }
  EmbeddingRequest request{
      .cohort = takes_all ? run.study().cohort() : run.study().cohort_of(std::move(chosen)),
      .resolution = choice.resolution,
      .stored = takes_stored,
      .hardware = hardware,
      .seed = seed};
  if (!recipe.method.empty()) request.recipe = run.ready(recipe);
  return embed(request, run.stage("Embedding"));
}

Report Cluster::write(const EmbeddedCells& result, Run& run) const {
  const Study& study = run.study();
  const CellClusters found = cluster_cells(result, k, study.project().labels, seed, run.stage("Clustering"));
  write_clusters(output, result, found, [&](const std::string& cell) { return study.row_of(cell); });
  for (const std::string& note : found.notes) run.say(note);
  Report report{.outcome = std::format("Wrote {}.", output.string()),
                .json = {{"output", output},
                         {"cells", result.names.size()},
                         {"left_out", result.left_out},
                         {"resolution", result.resolution},
                         {"notes", found.notes}}};
  if (found.agreement) {
    say_confusion(*found.agreement, run);
    report.json.update(agreement_json(*found.agreement));
  }
  if (found.agreement_before) report.json["before"] = agreement_json(*found.agreement_before);
  return report;
}

std::string Cluster::stored(const EmbeddedCells& result) { return compact_text(result); }

EmbeddedCells Cluster::restored(const std::string& text) {
  auto result = from_stored_text<EmbeddedCells>(text);
  const auto has_each_cell = [&](const Matrix& places) {
    return places.rows() == std::ssize(result.names) && places.size() > 0 && places.allFinite();
  };
  require_sound(has_each_cell(result.umap) && has_each_cell(result.embedding.scores) &&
                has_each_cell(result.embedding.directions));
  require_sound(result.depths.size() == result.names.size() &&
                (!result.before || has_each_cell(result.before->directions)));
  return result;
}

}  // namespace hiclens
