#pragma once

#include <functional>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "methods/neural/torch/layers.hpp"

namespace hiclens::neural {

struct Optimiser {
  double adam_rate = 1e-3;
  double adam_square_momentum = 0.999;
  /// Above zero, the kernels of hidden layers use Muon in place of Adam.
  double muon_rate = 0;
  /// Of the whole gradient's norm.
  double largest_gradient = std::numeric_limits<double>::infinity();
};

/// One shard's part of a batch's loss. The terms are already weighted by its share of the batch.
struct ShardLoss {
  Tensor loss;
  std::map<std::string, Tensor> terms;
};

/// A batch cut into shards, which threads differentiate side by side. Small shards stay in a core's cache.
[[nodiscard]] std::vector<std::span<const Example>> shards_of(std::span<const Example> batch,
                                                              std::size_t largest, Placement placement,
                                                              const Job& job);

/// One network's weights with their optimiser.
class Learner {
 public:
  /// Takes the weights under `prefix` and, if `state` has them, their moments.
  Learner(const Model& state, std::string prefix, Placement placement, Optimiser optimiser);

  /// In the type in which convolutions run.
  [[nodiscard]] const Tensors& weights() const { return cast_; }
  /// The same without gradients, for use in another network's loss.
  [[nodiscard]] Tensors frozen() const;

  /// Sums the gradients of `loss(0)` … `loss(shards - 1)` and takes a step, unless they are not finite.
  Losses learn(std::size_t shards, const std::function<ShardLoss(std::size_t)>& loss, double rate,
               const Job& job);

  void save_weights(Model& model) const;
  void save_state(Model& state) const;

 private:
  struct Parameter {
    std::string name;
    Tensor value;
    Tensor gradient;
    Tensor momentum;
    /// Adam's running square. Kernels that use Muon have none.
    Tensor square;
  };

  void update(Parameter& parameter, double rate) const;

  std::string prefix_;
  Placement placement_;
  Optimiser optimiser_;
  Tensors values_;
  Tensors cast_;
  std::vector<Parameter> parameters_;
  Tensor steps_;
};

}  // namespace hiclens::neural
