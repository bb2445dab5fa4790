#include <ATen/Functions.h>
#include <ATen/TensorOperators.h>
#include <torch/csrc/autograd/autograd.h>

#include <cmath>

#include "enhance/neural/torch/lens_network.hpp"

namespace hiclens::neural {
namespace {

using at::Tensor;

constexpr double muon_rate = 3e-3;
constexpr double muon_momentum = 0.95;
constexpr double muon_decay = 0.03;
constexpr double adam_rate = 2e-3;
constexpr double adam_momentum = 0.9;
constexpr double adam_square_momentum = 0.98;
constexpr double largest_gradient = 1;

/// The update with all its singular values brought near 1, by five Newton-Schulz steps (the Muon
/// optimiser of Jordan et al., 2024). At equal steps it gained 0.02 bits over Adam.
Tensor orthogonalised(const Tensor& update, at::ScalarType type) {
  Tensor matrix = update.flatten(1);
  const bool tall = matrix.size(0) > matrix.size(1);
  if (tall) matrix = matrix.t();
  matrix = (matrix / (matrix.norm() + 1e-12)).to(type);
  for (int round = 0; round < 5; ++round) {
    const Tensor gram = matrix.mm(matrix.t());
    matrix = at::addmm(matrix, at::addmm(gram, gram, gram, -4.775, 2.0315), matrix, 3.4445);
  }
  return (tall ? matrix.t() : matrix).reshape(update.sizes());
}

struct Parameter {
  std::string name;
  Tensor value;
  Tensor momentum;
  /// Adam's running square. Hidden layers' kernels use Muon, and have none.
  Tensor square;
};

class LensTraining final : public Training {
 public:
  LensTraining(const Model& start, Placement placement) : placement_(placement) {
    use_one_thread();
    for (const auto& [name, value] : to_tensors(start, placement.device)) {
      const bool hidden = value.dim() > 1 && name.find(".input") == std::string::npos &&
                          name.find(".output") == std::string::npos;
      parameters_.push_back({name, value, at::zeros_like(value), hidden ? Tensor() : at::zeros_like(value)});
    }
  }

  double step(std::span<const lens::Example> batch, double rate, const Job& job) override {
    const bool on_cpu = placement_.device.is_cpu();
    const Job workers = on_cpu ? job : job.alone();
    // Small shards stay in a core's cache.
    const std::size_t shard_size =
        on_cpu ? std::clamp<std::size_t>(batch.size() / job.threads(), 1, 4) : batch.size();
    std::vector<Tensor> gradients;
    double loss = 0;
    workers.pipeline((batch.size() + shard_size - 1) / shard_size,
                     [&](std::size_t shard) {
                       const auto rest = batch.subspan(shard * shard_size);
                       return differentiate(rest.first(std::min(shard_size, rest.size())), batch.size());
                     },
                     [&](const std::pair<double, std::vector<Tensor>>& shard) {
                       loss += shard.first;
                       for (std::size_t at = 0; at < parameters_.size(); ++at) {
                         if (at < gradients.size()) {
                           gradients[at].add_(shard.second[at]);
                         } else {
                           gradients.push_back(shard.second[at].to(at::kFloat, false, true));
                         }
                       }
                     });

    std::vector<Tensor> norms;
    norms.reserve(gradients.size());
    for (const Tensor& gradient : gradients) norms.push_back(gradient.norm());
    const auto norm = at::stack(norms).norm().item<float>();
    if (!std::isfinite(norm + loss)) return norm + loss;
    ++steps_;
    workers.for_each(parameters_.size(), [&](std::size_t at) {
      update(parameters_[at], gradients[at].mul_(std::min(1.0, largest_gradient / norm)), rate);
    });
    return loss;
  }

  [[nodiscard]] Model model() const override {
    Model model;
    for (const Parameter& parameter : parameters_) {
      const Tensor value = parameter.value.cpu().contiguous();
      const float* first = value.const_data_ptr<float>();
      model.weights[parameter.name] = {value.sizes().vec(), {first, first + value.numel()}};
    }
    return model;
  }

 private:
  /// The Poisson loss of the hidden contacts, less that of the distance decay, and its gradients.
  [[nodiscard]] std::pair<double, std::vector<Tensor>> differentiate(std::span<const lens::Example> examples,
                                                                     std::size_t batch_size) const {
    use_one_thread();
    Tensors weights;
    std::vector<Tensor> leaves;
    for (const Parameter& parameter : parameters_) {
      leaves.push_back(parameter.value.to(placement_.type).detach().requires_grad_());
      weights[parameter.name] = leaves.back();
    }
    const BinRange rows{0, examples.front().hidden.rows().size()};
    const BinRange distances{0, examples.front().hidden.distances().size()};
    std::vector<const lens::Input*> inputs;
    std::vector<Tensor> hidden;
    std::vector<Tensor> exposure;
    for (const lens::Example& example : examples) {
      const Tensor weight = view_of(example.weights.values(), {rows.end, distances.end});
      inputs.push_back(&example.input);
      hidden.push_back(view_of(example.hidden.values(), weight.sizes()) * weight);
      exposure.push_back(weight * example.hidden_per_seen);
    }
    const LensBatch batch(inputs, placement_);
    const Tensor rate = lens_forward(weights, batch, rows, distances);
    const Tensor loss =
        ((rate - batch.log_expected.exp()) * at::stack(exposure).to(placement_.device) -
         ((rate + 1e-12).log() - batch.log_expected) * at::stack(hidden).to(placement_.device))
            .sum() /
        static_cast<double>(batch_size);
    return {loss.item<float>(), torch::autograd::grad({loss}, leaves)};
  }

  void update(Parameter& parameter, const Tensor& gradient, double rate) const {
    use_one_thread();
    if (!parameter.square.defined()) {
      parameter.momentum.lerp_(gradient, 1 - muon_momentum);
      const Tensor direction =
          orthogonalised(gradient.lerp(parameter.momentum, muon_momentum), placement_.type);
      parameter.value.mul_(1 - (rate * muon_rate * muon_decay)).sub_(direction, rate * muon_rate);
      return;
    }
    parameter.momentum.lerp_(gradient, 1 - adam_momentum);
    parameter.square.lerp_(gradient.square(), 1 - adam_square_momentum);
    const Tensor size = (parameter.square / (1 - std::pow(adam_square_momentum, steps_))).sqrt_().add_(1e-8);
    parameter.value.addcdiv_(parameter.momentum, size,
                             -rate * adam_rate / (1 - std::pow(adam_momentum, steps_)));
  }

  Placement placement_;
  std::vector<Parameter> parameters_;
  int steps_ = 0;
};

}  // namespace

std::unique_ptr<Training> start_training(const Model& start, Placement placement) {
  return std::make_unique<LensTraining>(start, placement);
}

}  // namespace hiclens::neural
