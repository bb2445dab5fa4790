#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/models/model_file.hpp"
#include "jobs/train/training_data.hpp"
#include "methods/neural/tile_models.hpp"

namespace hiclens {

struct TrainingRequest {
  std::vector<TrainingSet> sets;
  std::filesystem::path output;
  std::string method = "lens";
  /// A model to fine-tune; empty to start afresh.
  std::filesystem::path start;
  /// ScHiCEDRN's, when starting afresh.
  Architecture architecture;
  /// Unset: as each method's own program has it, which is on for DeepHiC and HiCSR.
  std::optional<bool> adversarial;
  /// Empty: the loss has no VGG term.
  std::filesystem::path vgg_file;
  /// See TrainingData.
  Bp resolution = 0;
  Split split = Split::by_cell;
  Storage storage = Storage::float32;
  TrainingPlan plan;
};

struct Checkpoint {
  int step = 0;
  /// On the validation data; higher is better.
  double score = 0;
  bool is_best = false;
  TrainingPreview preview;
};

/// Called on the training's thread. Either may be empty.
struct TrainingListener {
  std::function<void(int step, const Losses& losses)> stepped;
  std::function<void(const Checkpoint& checkpoint)> checked;
};

/// "held-out bits" or "PSNR".
[[nodiscard]] std::string validation_measure(const std::string& method);

/// Where a run keeps its state until it has finished. The same request then goes on from there.
[[nodiscard]] std::filesystem::path resume_file(const std::filesystem::path& output);

/// Trains, validates after each tenth of the steps, and keeps the best checkpoint so far in the
/// output, also if it is then cancelled or diverges. Returns a sentence on the result.
std::string train_model(const TrainingRequest& request, const Job& job,
                        const TrainingListener& listener = {});

/// From a few steps on a few of the cells.
[[nodiscard]] double estimate_training(TrainingRequest request, const Job& job);

/// What a model's file says of it, a line a fact.
[[nodiscard]] std::string model_card(const Model& model);

}  // namespace hiclens
