// Checks and times every method on a synthetic cell, on each device against the CPU in float32.
// It needs only LibTorch, so it runs on a GPU host that has nothing else: see docs/development.md.

#include <chrono>
#include <cmath>
#include <format>
#include <iostream>

#include "base/process.hpp"
#include "enhance/enhanced_map.hpp"
#include "enhance/neural/lens_model.hpp"
#include "enhance/neural/lens_trainer.hpp"
#include "support/synthetic.hpp"

namespace hiclens::test {
namespace {

template <typename Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double largest_difference(std::span<const Pixel> found, std::span<const Pixel> expected) {
  if (!std::ranges::equal(found, expected, {}, &Pixel::key, &Pixel::key)) return 1;
  double largest = 0;
  for (std::size_t at = 0; at < found.size(); ++at) {
    largest = std::max(largest, std::abs((found[at].value / expected[at].value) - 1));
  }
  return largest;
}

bool check_method(const Method& method, const std::shared_ptr<const Model>& model, const MapPtr& raw,
                  const Job& job) {
  const auto enhance = [&](const FitPtr& fit) {
    return in_memory(std::make_shared<EnhancedMap>(raw, fit, 0, job), job);
  };
  const auto prepare = [&](Hardware hardware) {
    return method.prepare({method.completed({}), model, hardware}, job);
  };
  const auto expected = enhance(prepare({Device::cpu, Precision::float32}));
  bool passed = true;
  for (const auto& [name, device] : device_names()) {
    if (device == Device::automatic || !neural_backend().has(device)) continue;
    for (const Precision precision : {Precision::float32, Precision::automatic}) {
      const FitPtr fit = prepare({device, precision});
      const double difference = largest_difference(enhance(fit)->pixels(), expected->pixels());
      const bool exact = precision == Precision::float32;
      const bool close = difference <= (exact ? 1e-4 : 0.1);
      std::cout << std::format("{:<10}{:<16}{:<9}{:7.3f} s  largest relative difference {:.1e}  {}\n",
                               method.name, fit->device(), exact ? "float32" : "default",
                               seconds_for([&] { enhance(fit); }), difference, close ? "ok" : "FAILED");
      passed = passed && close;
    }
  }
  return passed;
}

bool check_all() {
  Scheduler scheduler;
  const Job job(scheduler, Priority::view, {},
                {.notice = [](const std::string& text) { std::cout << text << '\n'; }});
  const auto raw = synthetic_map({.chromosomes = {{"chr1", 250'000'000}}, .contacts = 50'000});
  auto model = std::make_shared<Model>(lens::untrained_model(lens::default_channels, 0));
  double last_loss = 0;
  const double seconds = seconds_for([&] {
    *model = lens::train(
        *model, {{{raw}}}, {.steps = 40}, [&](int, double loss, const Model&) { last_loss = loss; }, job);
  });
  bool passed = last_loss < 0;  // better than the distance decay
  std::cout << std::format("40 training steps: {:.2f} s, loss {:.4f}  {}\n", seconds, last_loss,
                           passed ? "ok" : "FAILED");
  for (const Method& method : methods()) passed = check_method(method, model, raw, job) && passed;
  return passed;
}

}  // namespace
}  // namespace hiclens::test

int main() {  // NOLINT(bugprone-exception-escape): an exception is a failed check
  hiclens::prepare_process();
  return hiclens::test::check_all() ? 0 : 1;
}
