#pragma once

#include <memory>
#include <string>
#include <vector>

#include "jobs/evaluate/evaluation.hpp"

namespace hiclens {

/// Cells that a method is run on together, and for those that are scored what to score against.
struct Trial {
  struct Cell {
    std::string name;
    MapPtr input;
    /// On the small genome of the parts.
    SparseMapPtr target;
  };

  CohortPtr cohort;
  std::vector<Cell> cells;
  /// Of the inputs' bins.
  std::vector<BinRange> parts;
};

/// All the inputs of an evaluation. Nothing of a hidden contact is in any input of `held_out`.
struct Trials {
  Trial held_out;
  /// Of its scored cells, whole.
  std::vector<std::string> fingerprints;
  /// The rest are scored in one window. Every cell shuffled along its diagonals; thinned to the ScHiCEDRN
  /// article's ratios.
  Trial shuffled;
  std::vector<Trial> thinned;
  /// The cells as they are, against their true means. Without cells if those are unknown.
  Trial known;
};

[[nodiscard]] Trials prepare_trials(const EvaluationRequest& request, const Job& job);

}  // namespace hiclens
