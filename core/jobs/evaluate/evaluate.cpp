#include "jobs/evaluate/evaluate.hpp"

#include <format>

#include "io/models/model_file.hpp"
#include "jobs/evaluate/measures.hpp"
#include "study/project/stored_forms.hpp"

namespace hiclens {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(MethodScores, label, recipe, by_cell, training_cells)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Evaluation, cells, offered_cells, resolution, regions, window,
                                                hidden_contacts, bins, methods, too_slow, failed)

namespace {

std::string score_table(const Evaluation& evaluation) {
  constexpr std::size_t least_width = 7;
  std::vector<Measure> shown;
  for (const Measure& measure : measures()) {
    if (!std::isnan(evaluation.methods.front().over_cells(measure.name).mean) && !measure.is_detail)
      shown.push_back(measure);
  }
  std::string text = std::format("{:<18}", "Method");
  for (const Measure& measure : shown) text += std::format("  {:>{}}", measure.label, least_width);
  for (const MethodScores& method : evaluation.methods) {
    text += std::format("\n{:<18}", method.label);
    for (const Measure& measure : shown)
      text += std::format("  {:>{}.3f}", method.over_cells(measure.name).mean,
                          std::max(measure.label.size(), least_width));
  }
  return text + "\n\n" + evaluation.verdict() + '\n';
}

Json evaluation_json(const Evaluation& evaluation) {
  Json json{{"verdict", evaluation.verdict()},
            {"recommended", evaluation.can_judge() ? Json(evaluation.recommended().name()) : Json()},
            {"recommended_label", evaluation.can_judge() ? Json(evaluation.recommended().label) : Json()},
            {"resolution", evaluation.resolution},
            {"cells", evaluation.cells},
            {"regions", evaluation.regions},
            {"too_slow", evaluation.too_slow},
            {"failed", evaluation.failed}};
  for (const MethodScores& method : evaluation.methods) {
    Json row{{"method", method.name()}, {"label", method.label}, {"training_cells", method.training_cells}};
    for (const Measure& measure : measures()) row[measure.name] = method.over_cells(measure.name).mean;
    json["methods"].push_back(std::move(row));
  }
  return json;
}

}  // namespace

void Evaluate::declare(FieldList& fields) {
  fields.draws_on_other_cells = true;
  fields.uses_saved_method = std::ranges::count(tried, saved_method) > 0;
  fields.output("output", output, "Also write every score of every cell as a table (.tsv)");
  Field& method = fields.add("method", tried,
                             "Methods to try, however long they take. “saved” is that of a project, with its "
                             "settings. By default all that are quick enough");
  method.type = Field::Type::choice;
  for (const Method& each : methods()) method.choices.push_back({each.name, each.label});
  method.choices.push_back({std::string(saved_method)});
  fields.input("model", models, "Models of your own to try");
  fields.add("sample", sample, "How many cells are scored")
      .within(1, max_cells)
      .applies(!everything, "without --all");
  fields.add("all", everything, "Score all of every cell, not a sample");
  fields.input("boundaries", boundaries,
               "A BED file of known TAD boundaries, as from bulk Hi-C, to score insulation against");
  fields.input("truth", truth, "The true means of simulated cells, as “simulate --truth” writes them");
  declare_common(fields, {.seed = true, .device = true, .precision = true});
}

Evaluation Evaluate::compute(Run& run) const {
  EvaluationRequest request{.cells = run.cells(),
                            .neighbours = run.study().cohort()->cells(),
                            .resolution = choice.resolution,
                            .region = choice.region,
                            .most_cells = static_cast<std::size_t>(sample),
                            .everything = everything,
                            .boundaries_file = boundaries,
                            .hardware = hardware,
                            .seed = seed};
  for (const std::string& method : tried) {
    if (method == saved_method && !inputs.paths.empty() && !inputs.is_project())
      throw UserError("--method saved takes the method of a project. Give one as the input.");
    request.methods.push_back(method == saved_method ? run.study().project().view.recipe
                                                     : Recipe{.method = method});
  }
  for (const std::filesystem::path& model : models)
    request.methods.push_back({.method = read_model(model).method, .model_file = model});
  if (!truth.empty()) {
    const Study means =
        open_study({.paths = {truth.string()}, .reading = inputs.reading}, run.stage("Reading").quiet())
            .study;
    require_not_inputs({output}, means.project().inputs());
    request.truth = means.entries_of(means.cell_names());
  }
  return evaluate(request, run.stage("Evaluating"));
}

Report Evaluate::write(const Evaluation& result, Run& /*run*/) const {
  if (!output.empty()) write_evaluation(output, result);
  return {.outcome = result.describe(), .text = score_table(result), .json = evaluation_json(result)};
}

std::string Evaluate::stored(const Evaluation& result) { return compact_text(result); }

Evaluation Evaluate::restored(const std::string& text) {
  auto result = from_stored_text<Evaluation>(text);
  for (MethodScores& method : result.methods) {
    for (const Measure& measure : measures())
      method.by_cell[measure.name].resize(result.cells.size(), missing);
    require_sound(!method.recipe || !find_method(method.name()).name.empty());
  }
  require_sound(std::ranges::any_of(result.methods, &MethodScores::is_raw) &&
                std::ranges::any_of(result.methods, &MethodScores::is_baseline));
  return result;
}

}  // namespace hiclens
