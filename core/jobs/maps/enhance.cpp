#include "jobs/maps/enhance.hpp"

#include <format>
#include <thread>

#include "io/models/model_file.hpp"

namespace hiclens {
namespace {

std::shared_ptr<const Enhancer> enhancer_for(const Enhance& job, const std::vector<CellEntry>& maps,
                                             Run& run) {
  Recipe recipe = job.recipe;
  if (recipe.region.empty()) recipe.region = job.choice.region;
  CohortPtr cohort;
  // Cells that --cells leaves out are not written, but the others still draw on them.
  if (find_method(recipe.method).many_cells)
    cohort = job.derives_maps() ? run.study().cohort_of(maps) : run.study().cohort();
  return run.store().enhancer(run.ready(recipe), {}, cohort);
}

}  // namespace

void Enhance::declare(FieldList& fields) {
  Recipe used = recipe;
  if (used.method.empty()) used.method = Recipe().method;
  const Method* method = method_named(used.method);
  declare_output(fields).is_required = zeros.empty();
  fields.output("zeros", zeros, "Write the structural zeros, as maps of the chance of being one")
      .or_folder()
      .applies(method != nullptr && method->calls_zeros,
               "with pooled and the published methods over many cells, which call structural zeros");
  declare_pooling(fields);
  declare_method(fields, "method", recipe, "The method", used.method);
  Uses all = uses().with(used);
  all.precision = true;
  declare_common(fields, all);
}

void Enhance::complete() {
  if (recipe.method.empty())
    recipe.method = recipe.model_file.empty() ? Recipe().method : read_model(recipe.model_file).method;
}

Batch Enhance::batch(Run& run) const {
  const std::vector<CellEntry> all = maps(run);
  return enhancement(all, output, choice, enhancer_for(*this, all, run));
}

Report Enhance::run(Run& run) const {
  const std::vector<CellEntry> all = maps(run);
  const auto enhancer = enhancer_for(*this, all, run);
  const Batch calls = enhancement(all, zeros, choice, enhancer, Layer::structural_zeros);
  if (!zeros.empty()) check_output(calls);

  // The method starts up while the first cell is read. If it fails, it fails again when needed.
  const std::jthread warm_up([&, starting = run.stage("Starting")] {
    try {
      enhancer->warm_up(starting.quiet());
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    }
  });
  if (output.empty()) return run_batch(calls, "zeros", run);
  Report report = run_batch(enhancement(all, output, choice, enhancer), "output", run);
  if (!zeros.empty()) report.outcome += "\n" + run_batch(calls, "zeros", run).outcome;
  report.outcome += std::format(
      "\nEnhanced with {} on the {}. The values are predictions; the input's counts are in raw_count.",
      enhancer->method().label, enhancer->device());
  return report;
}

}  // namespace hiclens
