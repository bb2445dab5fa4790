#include "methods/neural/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/stopwatch.hpp"
#include "methods/neural/lens_examples.hpp"
#include "methods/neural/tile_examples.hpp"
#include "methods/neural/tile_models.hpp"

namespace hiclens {
namespace {

constexpr int most_failures_in_a_row = 20;
/// No term of a sound loss comes near this.
constexpr double absurd_loss = 1e6;

/// Mixes the examples of many draws, so that a batch does not come from one cell.
class ExamplePool {
 public:
  ExamplePool(const std::vector<DataSet>& sets, const TrainingPlan& plan, bool tiles, int first_step)
      : sets_(sets),
        plan_(plan),
        tiles_(tiles),
        least_size_(plan.batch * std::min<std::size_t>(32, plan.steps)),
        random_(plan.seed + first_step),
        drawn_(static_cast<std::uint64_t>(first_step) << 32U) {}

  std::vector<Example> next_batch(const Job& job) {
    for (int barren = 0; examples_.size() < least_size_;) {
      barren = refill(job) ? 0 : barren + 1;
      if (barren > most_failures_in_a_row) {
        throw UserError(
            "These cells have too few contacts within chromosomes to train on. Give deeper cells.");
      }
    }
    std::vector<Example> batch;
    while (std::ssize(batch) < plan_.batch) {
      std::swap(examples_[uniform_below(random_, std::ssize(examples_))], examples_.back());
      batch.push_back(std::move(examples_.back()));
      examples_.pop_back();
    }
    return batch;
  }

 private:
  bool refill(const Job& job) {
    constexpr std::size_t draws = 8;
    const std::size_t before = examples_.size();
    job.quiet().pipeline(
        draws,
        [&](std::size_t draw) {
          Random random = random_stream(plan_.seed, drawn_ + draw);
          std::vector<Example> drawn;
          if (tiles_) {
            std::ranges::move(draw_tile_examples(sets_, plan_.ratios, random), std::back_inserter(drawn));
          } else {
            std::ranges::move(lens::draw_examples(sets_, random, job.alone()), std::back_inserter(drawn));
          }
          return drawn;
        },
        [&](std::vector<Example> drawn) { std::ranges::move(drawn, std::back_inserter(examples_)); });
    drawn_ += draws;
    return examples_.size() > before;
  }

  const std::vector<DataSet>& sets_;
  const TrainingPlan& plan_;
  bool tiles_;
  std::size_t least_size_;
  Random random_;
  std::uint64_t drawn_;
  std::vector<Example> examples_;
};

/// A short rise, a plateau, then a straight fall to zero over the last four fifths.
double schedule(int step, int steps) {
  return std::min({1.0, (step + 1) / std::min(200.0, 1 + (steps / 20.0)), (steps - step) / (0.8 * steps)});
}

/// Adds the networks that only the loss uses, unless `start` is a state that has them.
Model with_helpers(Model start, const TrainingPlan& plan) {
  const auto add = [&](const std::string& prefix, const Model& helper) {
    for (const auto& [name, weights] : helper.weights) start.weights.emplace(prefix + name, weights);
  };
  const auto net = net_named(start.method);
  if (net && plan.loss.adversarial) add("discriminator/", untrained_discriminator(*net, plan.seed));
  if (net == Net::hicsr) add("autoencoder/", untrained_autoencoder(plan.seed));
  return start;
}

Losses sound_step(Training& training, ExamplePool& pool, int step, const TrainingPlan& plan, const Job& job) {
  for (int failures = 0; failures < most_failures_in_a_row; ++failures) {
    Losses losses = training.step(pool.next_batch(job), plan.rate * schedule(step, plan.steps), job.quiet());
    if (losses["loss"] > absurd_loss) break;
    if (std::isfinite(losses["loss"])) return losses;
  }
  throw Diverged(std::format("Training diverged at step {}. Try a lower learning rate.", step + 1));
}

}  // namespace

Model train(const Model& start, const std::vector<DataSet>& sets, const TrainingPlan& plan,
            const TrainingObserver& observer, const Job& job, int first_step) {
  const NeuralBackend& backend = neural_backend();
  ExamplePool pool(sets, plan, net_named(start.method).has_value(), first_step);
  Model state = with_helpers(start, plan);
  const Hardware chosen{choose_device(backend, plan.hardware.device, job), plan.hardware.precision};
  int saved_step = first_step;
  // After a GPU failure the CPU resumes from the last checkpoint.
  return with_cpu_fallback(chosen, job, [&](Hardware hardware) {
    const std::unique_ptr<Training> training = backend.train(state, plan.loss, hardware);
    const int prelude =
        saved_step == 0 && net_named(start.method) == Net::hicsr ? std::min(plan.steps / 2, 1000) : 0;
    for (int step = 0; step < prelude; ++step) training->prelude_step(pool.next_batch(job), job.quiet());
    int step = saved_step;
    try {
      while (step < plan.steps) {
        const Losses losses = sound_step(*training, pool, step, plan, job);
        ++step;
        if (observer.stepped) observer.stepped(step, losses);
        job.progress((step - first_step) / static_cast<double>(plan.steps - first_step));
        if (10L * step / plan.steps == 10L * saved_step / plan.steps) continue;
        if (hardware.device != Device::cpu) state.weights = training->state().weights;
        if (observer.checkpoint) observer.checkpoint(step, *training);
        saved_step = step;
      }
    } catch (const Cancelled&) {
      if (observer.stopped && step > 0) observer.stopped(step, *training);
      throw;
    }
    return Model{start.method, start.facts, training->model().weights};
  });
}

double training_seconds(const Model& start, const std::vector<DataSet>& sets, const TrainingPlan& plan,
                        const Job& job) {
  const NeuralBackend& backend = neural_backend();
  TrainingPlan trial = plan;
  trial.steps = 1;
  ExamplePool pool(sets, trial, net_named(start.method).has_value(), 0);
  const Hardware chosen{choose_device(backend, plan.hardware.device, job), plan.hardware.precision};
  return with_cpu_fallback(chosen, job, [&](Hardware hardware) {
    const std::unique_ptr<Training> training = backend.train(with_helpers(start, plan), plan.loss, hardware);
    // The first step also compiles its kernels, which matters only if steps are short.
    const Stopwatch first;
    training->step(pool.next_batch(job), 0, job.quiet());
    if (first.seconds() > 3) return first.seconds() * plan.steps;
    const Stopwatch rest;
    int steps = 0;
    for (; rest.seconds() < 0.7; ++steps) training->step(pool.next_batch(job), 0, job.quiet());
    return rest.seconds() / steps * plan.steps;
  });
}

}  // namespace hiclens
