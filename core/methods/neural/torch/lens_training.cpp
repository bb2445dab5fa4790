#include "methods/neural/torch/learner.hpp"
#include "methods/neural/torch/lens_network.hpp"

namespace hiclens::neural {
namespace {

class LensTraining final : public Training {
 public:
  LensTraining(const Model& start, Placement placement)
      : placement_(placement),
        learner_(
            start, "", placement,
            {.adam_rate = 2e-3, .adam_square_momentum = 0.98, .muon_rate = 3e-3, .largest_gradient = 1}) {}

  Losses step(std::span<const Example> batch, double rate, const Job& job) override {
    const auto shards = shards_of(batch, 4, placement_, job);
    return learner_.learn(
        shards.size(),
        [&](std::size_t at) { return ShardLoss{loss_of(shards[at]) / static_cast<double>(batch.size())}; },
        rate, job);
  }

  [[nodiscard]] Model model() const override {
    Model model;
    learner_.save_weights(model);
    return model;
  }

  [[nodiscard]] Model state() const override {
    Model state;
    learner_.save_state(state);
    return state;
  }

 private:
  /// The Poisson loss of the hidden contacts, less that of the distance decay.
  [[nodiscard]] Tensor loss_of(std::span<const Example> examples) const {
    const Band& first = std::get<lens::Example>(examples.front()).hidden;
    const BinRange rows{0, first.rows().size()};
    const BinRange distances{0, first.distances().size()};
    std::vector<const lens::Input*> inputs;
    std::vector<Tensor> hidden;
    std::vector<Tensor> exposure;
    for (const Example& any : examples) {
      const auto& example = std::get<lens::Example>(any);
      const Tensor weight = view_of(example.weights.values(), {rows.end, distances.end});
      inputs.push_back(&example.input);
      hidden.push_back(view_of(example.hidden.values(), weight.sizes()) * weight);
      exposure.push_back(weight * example.hidden_per_seen);
    }
    const LensBatch batch(inputs, placement_);
    const Tensor rate = lens_forward(learner_.weights(), batch, rows, distances);
    return ((rate - batch.log_expected.exp()) * at::stack(exposure).to(placement_.device) -
            ((rate + 1e-12).log() - batch.log_expected) * at::stack(hidden).to(placement_.device))
        .sum();
  }

  Placement placement_;
  Learner learner_;
};

}  // namespace

std::unique_ptr<Training> start_lens_training(const Model& start, Placement placement) {
  return std::make_unique<LensTraining>(start, placement);
}

}  // namespace hiclens::neural
