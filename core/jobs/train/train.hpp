#pragma once

#include "jobs/declare/run.hpp"
#include "jobs/train/training.hpp"

namespace hiclens {

struct Train : CommonOptions {
  static constexpr JobName name{"train", "Train a network on raw cells; each INPUT is one data set"};

  std::filesystem::path output;
  std::string method = Recipe().method;
  bool fine_tune = false;
  std::filesystem::path start;
  Architecture architecture;
  std::vector<double> ratios = TrainingPlan().ratios;
  std::optional<bool> adversarial;
  std::filesystem::path vgg_file;
  Split split = Split::by_cell;
  int steps = TrainingPlan().steps;
  int batch = TrainingPlan().batch;
  std::vector<double> weights;
  std::optional<double> rate;
  bool float16 = false;
  bool only_estimates = false;

  void declare(FieldList& fields);
  Report run(Run& run, const TrainingListener& listener = {}) const;
  /// Seconds.
  [[nodiscard]] double estimate(Run& run) const;
};

}  // namespace hiclens
