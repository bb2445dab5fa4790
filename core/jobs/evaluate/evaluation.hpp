#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "contacts/sampling.hpp"
#include "jobs/evaluate/measures.hpp"
#include "methods/device.hpp"
#include "methods/method.hpp"
#include "methods/recipe.hpp"
#include "numerics/statistics.hpp"
#include "study/cells/cohort.hpp"

namespace hiclens {

struct EvaluationRequest {
  std::vector<CellEntry> cells;
  /// Further cells that methods over many may draw on.
  std::vector<CellEntry> neighbours;
  /// Empty: every method that can be tried within `seconds`.
  std::vector<Recipe> methods;
  double seconds = 45;
  /// Zero: the first cell's own.
  Bp resolution = 0;
  /// Empty: a sample of places or, with `everything`, all of every cell.
  std::string region;
  std::size_t most_cells = 8;
  bool everything = false;
  /// For simulated cells, their true means under the same names.
  std::vector<CellEntry> truth;
  /// A BED file of boundaries that are known from elsewhere; may be empty.
  std::filesystem::path boundaries_file;
  Hardware hardware;
  std::uint64_t seed = 0;

  /// What is seen and what is hidden. By default halves, as `downsample --fraction 0.5` draws them.
  std::function<MapSplit(const SparseMap&, Random&)> split = [](const SparseMap& map, Random& random) {
    return split_by_fraction(map, 0.5, random);
  };
  /// Called with each prediction that is scored on hidden contacts, from any thread. May be empty.
  std::function<void(const std::string& method, const std::string& cell, const SparseMap& predicted)>
      on_prediction;
};

struct MethodScores {
  std::string label;
  /// Unset for the raw map.
  std::optional<Recipe> recipe;
  /// By measure, a value for each cell; NaN where there is none.
  std::map<std::string, std::vector<double>> by_cell;
  /// How many of the cells its model was trained on.
  std::size_t training_cells = 0;

  [[nodiscard]] std::string name() const { return recipe ? recipe->method : "raw"; }
  [[nodiscard]] bool is_raw() const { return !recipe; }
  /// Smoothing, or the mixture.
  [[nodiscard]] bool is_baseline() const {
    return recipe && find_method(recipe->method).origin == Method::Origin::baseline;
  }
  [[nodiscard]] Interval over_cells(const std::string& measure) const {
    return by_cell.contains(measure) ? mean_interval(by_cell.at(measure)) : Interval();
  }
};

struct Evaluation {
  /// Those that were scored, of this many.
  std::vector<std::string> cells;
  std::size_t offered_cells = 0;
  Bp resolution = 0;
  std::vector<std::string> regions;
  /// Where the measures other than held-out bits were taken.
  std::string window;
  /// Of each cell, on average: those that were scored, and the bins that they lie in.
  double hidden_contacts = 0;
  double bins = 0;
  /// The best forgiving score first.
  std::vector<MethodScores> methods;
  /// Labels of methods that did not finish in their time, and others that could not run, with the reason.
  std::vector<std::string> too_slow;
  std::vector<std::string> failed;

  /// Whether enough contacts were hidden for the ranking to mean anything.
  [[nodiscard]] bool can_judge() const;
  /// The method to use: the best, unless that is no better than the baseline.
  [[nodiscard]] const MethodScores& recommended() const;
  [[nodiscard]] std::string verdict() const;
  /// What was done, for a figure's legend.
  [[nodiscard]] std::string describe() const;
};

/// Hides part of each cell's contacts, runs the methods on the rest, and scores them beside the raw
/// map, the best of three Gaussian smoothings and, with several cells, the mixture.
[[nodiscard]] Evaluation evaluate(const EvaluationRequest& request, const Job& job);

/// A row for each method and cell.
void write_evaluation(const std::filesystem::path& file, const Evaluation& evaluation);

}  // namespace hiclens
