#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "analysis/scores/schicedrn_scores.hpp"
#include "methods/neural/backend.hpp"
#include "methods/neural/data_set.hpp"

namespace hiclens {

struct TrainingPlan {
  int steps = 5000;
  std::uint64_t seed = 0;
  /// Scales the learning rate; lower it to fine-tune.
  double rate = 1;
  Hardware hardware;
  /// Windows or tiles in each step.
  int batch = 8;
  /// For the published networks. Lens draws its own.
  std::vector<double> ratios{schicedrn_ratios.begin(), schicedrn_ratios.end()};
  LossParts loss;
};

class Diverged : public UserError {
 public:
  using UserError::UserError;
};

/// Any of these may be empty. Steps count from 1.
struct TrainingObserver {
  std::function<void(int step, const Losses& losses)> stepped;
  /// After each tenth of the steps.
  std::function<void(int step, const Training& training)> checkpoint;
  /// Before a cancel goes on its way.
  std::function<void(int step, const Training& training)> stopped;
};

/// Trains Lens or a published network, by the method of `start`, from `first_step` on. Lens learns
/// to predict one random part of a cell's contacts from the rest; the others, all from a part.
Model train(const Model& start, const std::vector<DataSet>& sets, const TrainingPlan& plan,
            const TrainingObserver& observer, const Job& job, int first_step = 0);

/// What all the plan's steps will take, from a few of them.
[[nodiscard]] double training_seconds(const Model& start, const std::vector<DataSet>& sets,
                                      const TrainingPlan& plan, const Job& job);

}  // namespace hiclens
