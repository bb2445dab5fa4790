#include "jobs/tracks/score_insulation.hpp"

#include <format>
#include <future>

#include "methods/neural/backend.hpp"
#include "study/tracks/insulation_table.hpp"

namespace hiclens {

void ScoreInsulation::declare(FieldList& fields) {
  const bool enhances_null = fields.facts.has_prediction && !least_strength;
  fields.output("output", output, "A table (.tsv) with cooltools' column names").required();
  fields.size("window", window, "The side of the diamond: a multiple of the resolution, often ten bins")
      .required();
  fields.add("threshold", least_strength,
             "Call every minimum of this strength, in place of the test against a shuffled cell");
  fields.add("uncorrected", uncorrected, "Score the counts as they are, without correcting for coverage");
  fields.input("model", model, "The model that enhanced the input, if not the shipped one")
      .applies(enhances_null, "to an enhanced file, without --threshold");
  declare_common(fields, {.seed = !least_strength, .device = enhances_null, .precision = enhances_null});
}

Report ScoreInsulation::run(Run& run) const {
  const CellEntry cell = Run::only_cell(run.cells(Run::Take::every_map), "insulation");
  const Job job = run.stage("Insulation");
  const SourcePtr source = cell.load(job.part(0, 0.1));
  // The null of a network's prediction needs LibTorch, which takes longer to load than the map to read.
  const auto& prediction = source->info().prediction;
  std::future<void> loading;
  if (prediction && !find_method(prediction->method).model.empty() && !least_strength)
    loading = std::async(std::launch::async, [] { std::ignore = neural_backend(); });
  const TracedMap plain =
      traced_stored(*source, choice.resolution_of(*source), model, hardware, job.part(0.1, 0.2));
  const std::size_t boundaries = write_insulation(output, uncorrected ? plain : corrected(plain), window,
                                                  choice.region, {least_strength, seed}, job.part(0.2, 1));
  for (const std::string& line : source->info().report.describe()) run.say(line);
  return {.outcome = std::format("Wrote {}. Boundaries: {}.", output.string(), boundaries),
          .json = {{"output", output}, {"boundaries", boundaries}}};
}

}  // namespace hiclens
