#include "enhance/neural/lens_trainer.hpp"

#include <cmath>
#include <format>
#include <utility>

#include "enhance/neural/lens_model.hpp"

namespace hiclens::lens {
namespace {

constexpr std::size_t batch_size = 8;
constexpr int most_failures_in_a_row = 20;

/// Mixes the windows of many draws, so that a batch does not come from one cell.
class ExamplePool {
 public:
  ExamplePool(const std::vector<DataSet>& sets, const TrainingPlan& plan)
      : sets_(sets),
        seed_(plan.seed),
        least_size_(std::min<std::size_t>(256, plan.steps * batch_size)),
        random_(plan.seed) {}

  std::vector<Example> next_batch(const Job& job) {
    for (int barren = 0; examples_.size() < least_size_;) {
      barren = refill(job) ? 0 : barren + 1;
      if (barren > most_failures_in_a_row) {
        throw UserError(
            "These cells have too few contacts within chromosomes to train on. Give deeper cells.");
      }
    }
    std::vector<Example> batch;
    while (batch.size() < batch_size) {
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
          Random random = random_stream(seed_, drawn_ + draw);
          return draw_examples(sets_, random, job.alone());
        },
        [&](std::vector<Example> drawn) { std::ranges::move(drawn, std::back_inserter(examples_)); });
    drawn_ += draws;
    return examples_.size() > before;
  }

  const std::vector<DataSet>& sets_;
  std::uint64_t seed_;
  std::size_t least_size_;
  Random random_;
  std::uint64_t drawn_ = 0;
  std::vector<Example> examples_;
};

/// A short rise, a plateau, then a straight fall to zero over the last four fifths.
double schedule(int step, int steps) {
  return std::min({1.0, (step + 1) / std::min(200.0, 1 + (steps / 20.0)), (steps - step) / (0.8 * steps)});
}

}  // namespace

Model train(const Model& start, const std::vector<DataSet>& sets, const TrainingPlan& plan,
            const Checkpoint& checkpoint, const Job& job) {
  check_model(start);
  const NeuralBackend& backend = neural_backend();
  ExamplePool pool(sets, plan);
  Model model = start;
  int saved_step = 0;
  const Hardware chosen{choose_device(backend, plan.hardware.device, job), plan.hardware.precision};
  // After a GPU failure the CPU resumes from the last checkpoint.
  return with_cpu_fallback(chosen, job, [&](Hardware hardware) {
    const std::unique_ptr<Training> training = backend.train(model, hardware);
    double loss_sum = 0;
    int failures = 0;
    for (int step = saved_step; step < plan.steps;) {
      const double loss =
          training->step(pool.next_batch(job), plan.rate * schedule(step, plan.steps), job.quiet());
      if (!std::isfinite(loss)) {
        if (++failures < most_failures_in_a_row) continue;
        throw UserError(std::format("Training diverged at step {}. Try a lower learning rate.", step));
      }
      failures = 0;
      loss_sum += loss;
      job.progress(++step / static_cast<double>(plan.steps));
      if (10L * step / plan.steps == 10L * saved_step / plan.steps) continue;
      model.weights = training->model().weights;
      checkpoint(step, std::exchange(loss_sum, 0) / (step - saved_step), model);
      saved_step = step;
    }
    return model;
  });
}

}  // namespace hiclens::lens
