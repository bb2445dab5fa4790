#pragma once

#include "enhance/neural/lens_trainer.hpp"
#include "io/catalog.hpp"

namespace hiclens {

struct TrainingRequest {
  struct Set {
    std::vector<CellEntry> cells;
    /// Its share of the examples, relative to the other sets.
    double weight = 1;
  };

  std::vector<Set> sets;
  std::filesystem::path output;
  /// A model to fine-tune; empty to start afresh.
  std::filesystem::path start;
  /// Training draws multiples of this. Zero: each cell's own, or 2 kb for exact positions.
  Bp finest_resolution = 0;
  lens::TrainingPlan plan;
};

/// Trains Lens and writes the model. One cell in twelve of each set is kept out of training, and
/// its strict held-out score is reported, as a notice, after each tenth of the steps.
void train_model(const TrainingRequest& request, const Job& job);

}  // namespace hiclens
