// Checks and times every method on synthetic cells, on each device against the CPU in float32.
// It needs only LibTorch, so it runs on a GPU host that has nothing else: see docs/development.md.

#include <format>
#include <iostream>

#include "base/platform.hpp"
#include "base/stopwatch.hpp"
#include "contacts/cell_stack.hpp"
#include "methods/enhanced_map.hpp"
#include "methods/neural/lens_model.hpp"
#include "methods/neural/tile_models.hpp"
#include "methods/neural/trainer.hpp"
#include "simulate/folded_cells.hpp"
#include "structure/reconstruction.hpp"
#include "structure/superposition.hpp"
#include "support/synthetic.hpp"

namespace hiclens::test {
namespace {

/// The sum of the differences, as a share of the sum of what was expected.
double difference_of(const SparseMap& found, const SparseMap& expected) {
  Pixels both(found.pixels().begin(), found.pixels().end());
  for (const Pixel& pixel : expected.pixels()) both.push_back({pixel.row, pixel.column, -pixel.value});
  sort_and_merge(both);
  for (Pixel& pixel : both) pixel.value = std::abs(pixel.value);
  return total(both) / total(all_pixels(expected), {1, default_reach});
}

bool check_method(const Method& method, MethodSettings settings, const Job& job) {
  const MapPtr raw = in_memory(settings.cells->map(0), job);
  settings.parameters = method.completed({});
  settings.reach = default_reach;
  std::string device;
  const auto enhance = [&](Hardware hardware) {
    settings.hardware = hardware;
    const FitPtr fit = method.prepare(settings, job);
    device = fit->device();
    return in_memory(std::make_shared<EnhancedMap>(raw, fit, 0, job), job);
  };
  const auto expected = enhance({Device::cpu, Precision::float32});
  bool passed = true;
  for (const auto& [name, each] : device_names()) {
    if (each == Device::automatic || !neural_backend().has(each)) continue;
    for (const Precision precision : {Precision::float32, Precision::automatic}) {
      const bool exact = precision == Precision::float32;
      if (exact && each == Device::cpu) continue;
      const Stopwatch watch;
      const double difference = difference_of(*enhance({each, precision}), *expected);
      const bool close = difference <= (exact ? 1e-3 : 0.1);
      std::cout << std::format("{:<13}{:<16}{:<9}{:7.3f} s  difference {:.1e}  {}\n", method.name, device,
                               exact ? "float32" : "default", watch.seconds(), difference,
                               close ? "ok" : "FAILED");
      passed = passed && close;
    }
  }
  return passed;
}

/// Trains it for a few steps on the best device, where its weights must change.
bool train_briefly(Model& model, const DataSet& cells, const Job& job) {
  const bool is_lens = model.method == "lens";
  const TrainingPlan plan{.steps = is_lens ? 40 : 12,
                          .batch = is_lens ? 8 : 2,
                          .loss = {.adversarial = model.method == "deephic"}};
  double last = 0;
  const Model before = model;
  const Stopwatch watch;
  model = train(model, {cells}, plan, {[&](int /*step*/, const Losses& losses) { last = losses.at("loss"); }},
                job);
  // Lens must beat the distance decay; the others are too slow to learn much here.
  const bool passed =
      is_lens ? last < 0 : model.weights.begin()->second.values != before.weights.begin()->second.values;
  std::cout << std::format("{:<13}{} training steps: {:.2f} s, loss {:.4f}  {}\n", model.method, plan.steps,
                           watch.seconds(), last, passed ? "ok" : "FAILED");
  return passed;
}

bool check_polymer(const Job& job) {
  const FoldedCells cells({.bead_size = 100'000});
  const FoldedCell cell = cells.cell(0, 0, job);
  const Stopwatch watch;
  const Reconstruction made =
      fold_polymer(cell.contacts, cells.bins().genome(), {.ploidy = 1}, std::array{Bp{100'000}}, {}, job);
  const double correlation = compare_structures(cell.structure, made.structure()).distance_correlation;
  std::cout << std::format("polymer      {:.2f} s, correlation with the truth {:.3f}  {}\n", watch.seconds(),
                           correlation, correlation > 0.9 ? "ok" : "FAILED");
  return correlation > 0.9;
}

bool check_all() {
  Scheduler scheduler;
  const Job job(scheduler, Priority::view, {},
                {.notice = [](const std::string& text) { std::cout << text << '\n'; }});
  DataSet cells;
  for (std::uint64_t seed = 1; seed <= 8; ++seed)
    cells.cells.push_back(
        synthetic_map({.chromosomes = {{"chr1", 12'000'000}}, .contacts = 6000, .seed = seed}));
  const auto stack = std::make_shared<CellStack>(
      cells.cells.size(), [&](std::size_t at, const Job& /*job*/) { return cells.cells[at]; }, job);
  auto lens_model = std::make_shared<Model>(lens::untrained_model(lens::default_channels, 0));
  bool passed = train_briefly(*lens_model, cells, job) && check_polymer(job);
  for (const Method& method : methods()) {
    const auto net = net_named(method.name);
    const auto model = net ? std::make_shared<Model>(untrained_generator({*net, 2, 128}, 0)) : lens_model;
    if (net) passed = train_briefly(*model, cells, job) && passed;
    passed = check_method(method, {.model = model, .cells = stack}, job) && passed;
  }
  return passed;
}

}  // namespace

}  // namespace hiclens::test

int main() {  // NOLINT(bugprone-exception-escape): an exception is a failed check
  hiclens::prepare_process();
  return hiclens::test::check_all() ? 0 : 1;
}
