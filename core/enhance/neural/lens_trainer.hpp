#pragma once

#include <functional>

#include "enhance/neural/backend.hpp"
#include "enhance/neural/lens_examples.hpp"

namespace hiclens::lens {

struct TrainingPlan {
  int steps = 5000;
  std::uint64_t seed = 0;
  /// Scales the learning rate; lower it to fine-tune.
  double rate = 1;
  Hardware hardware;
};

/// Called after each tenth of the steps, with the mean loss since the last call.
using Checkpoint = std::function<void(int step, double loss, const Model& model)>;

/// Teaches `start` to predict one random part of each cell's contacts from the rest.
[[nodiscard]] Model train(const Model& start, const std::vector<DataSet>& sets, const TrainingPlan& plan,
                          const Checkpoint& checkpoint, const Job& job);

}  // namespace hiclens::lens
