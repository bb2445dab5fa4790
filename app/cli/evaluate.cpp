#include <cmath>
#include <format>
#include <iostream>

#include "base/files.hpp"
#include "io/models/model_file.hpp"
#include "jobs/evaluate/evaluation.hpp"
#include "session.hpp"

namespace hiclens::cli {
namespace {

struct Options {
  EvaluationRequest request;
  std::vector<std::string> methods;
  std::vector<std::filesystem::path> models;
  std::string truth;
};

void print_table(const Evaluation& evaluation) {
  std::vector<Measure> shown;
  for (const Measure& measure : measures()) {
    if (!std::isnan(evaluation.methods.front().over_cells(measure.name).mean) && !measure.is_detail)
      shown.push_back(measure);
  }
  std::cout << std::format("{:<18}", "Method");
  for (const Measure& measure : shown) std::cout << "  " << std::format("{:>7}", measure.label);
  for (const MethodScores& method : evaluation.methods) {
    std::cout << std::format("\n{:<18}", method.label);
    for (const Measure& measure : shown)
      std::cout << std::format("  {:>{}.3f}", method.over_cells(measure.name).mean,
                               std::max<std::size_t>(measure.label.size(), 7));
  }
  std::cout << "\n\n" << evaluation.verdict() << '\n';
}

void run(Session& session, const Options& options) {
  EvaluationRequest request = options.request;
  if (!options.truth.empty()) request.truth = session.cells({options.truth});
  request.cells = session.cells();
  for (const std::string& name : options.methods) {
    if (name == "saved" && !session.saved_recipe())
      throw UserError("--method saved takes the method of a project. Give one as the input.");
    request.methods.push_back(name == "saved" ? session.saved_recipe().value()
                                              : Recipe{find_method(name).name});
  }
  for (const std::filesystem::path& model : options.models)
    request.methods.push_back({.method = read_model(model).method, .model_file = model});
  request.neighbours = session.all_cells();
  request.resolution = session.choice.resolution;
  request.region = session.choice.region;
  request.hardware = session.hardware;
  request.seed = session.seed;
  if (!session.output.empty()) {
    require_writable(session.output);
    require_not_inputs({session.output}, options.models);
    require_not_inputs({session.output}, {request.boundaries_file});
  }
  const Evaluation evaluation = evaluate(request, session.job("Evaluating"));
  if (!session.output.empty()) write_evaluation(session.output, evaluation);
  session.say(evaluation.describe());
  if (!session.json) print_table(evaluation);
  Json result{{"verdict", evaluation.verdict()},
              {"recommended", evaluation.can_judge() ? Json(evaluation.recommended().name()) : Json()},
              {"recommended_label", evaluation.can_judge() ? Json(evaluation.recommended().label) : Json()},
              {"resolution", evaluation.resolution},
              {"cells", evaluation.cells},
              {"regions", evaluation.regions},
              {"too_slow", evaluation.too_slow},
              {"failed", evaluation.failed}};
  for (const MethodScores& method : evaluation.methods) {
    Json& row = result["methods"].emplace_back(
        Json{{"method", method.name()}, {"label", method.label}, {"training_cells", method.training_cells}});
    for (const Measure& measure : measures()) row[measure.name] = method.over_cells(measure.name).mean;
  }
  session.print(result);
}

}  // namespace

void add_evaluate(CLI::App& app, Session& session) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = session.add_command(
      app, "evaluate", "Rank methods by how well they predict hidden contacts of these cells",
      [&session, options] { run(session, *options); });
  command.add_option("-o,--output", session.output, "Also write every score of every cell as a table (.tsv)");
  add_list(command, "--method", options->methods,
           "A method to try, however long it takes; may be repeated. “saved” is that of a project, with its "
           "settings. By default all that are quick enough");
  add_list(command, "--model", options->models, "A model of your own to try; may be repeated");
  command.add_option("--sample", options->request.most_cells, "How many cells are scored")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  command.add_flag("--all", options->request.everything, "Score all of every cell, not a sample")
      ->excludes("--sample");
  command.add_option("--boundaries", options->request.boundaries_file,
                     "A BED file of known TAD boundaries, as from bulk Hi-C, to score insulation against");
  command.add_option("--truth", options->truth,
                     "The true means of simulated cells, as “simulate --truth” writes them");
}

}  // namespace hiclens::cli
