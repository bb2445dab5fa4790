#include "tasks/training.hpp"

#include <format>

#include "analysis/heldout.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/sampling.hpp"
#include "enhance/neural/lens.hpp"
#include "enhance/neural/lens_model.hpp"
#include "io/model_file.hpp"
#include "tasks/enhancer.hpp"

namespace hiclens {
namespace {

constexpr std::size_t cells_per_validation_cell = 12;
constexpr std::size_t most_validation_cells = 4;
/// Exact positions are binned this finely, so that training can shift and resize the bins.
constexpr Bp resolution_of_lists = 2'000;
constexpr Bin validation_bins = 6'000;
constexpr Bp validation_resolution = 40'000;

using Cell = std::shared_ptr<const SparseMap>;

struct ValidationCell {
  Cell seen;
  Cell hidden;
  BinRange scored;
};

std::vector<Cell> load_cells(const std::vector<CellEntry>& entries, Bp finest, const Job& job) {
  std::vector<Cell> cells(entries.size());
  job.for_each_part(cells.size(), [&](std::size_t at, const Job& part) {
    const SourcePtr source = entries[at].load(part);
    const Bp own = source->contacts() != nullptr ? resolution_of_lists : source->own_resolution();
    cells[at] = in_memory(source->map(finest > 0 ? finest : own, part.quiet()), part.quiet());
    if (!has_whole_counts(cells[at]->pixels())) refuse_fractions(source->info(), "training");
  });
  std::erase_if(cells, [](const Cell& cell) { return cell->pixels().empty(); });
  if (cells.empty()) refuse_file(entries.front().file(), "it holds no contacts to train on", "Leave it out");
  return cells;
}

/// Moves some cells out of `set`, each split in halves.
std::vector<ValidationCell> take_validation_cells(lens::DataSet& set, Random& random) {
  std::vector<ValidationCell> splits(
      std::min(set.cells.size() / cells_per_validation_cell, most_validation_cells));
  for (ValidationCell& split : splits) {
    const auto cell = set.cells.begin() + uniform_below(random, std::ssize(set.cells));
    const Bp base = (*cell)->bins().resolution();
    const MapPtr coarse = coarsened(*cell, base * std::max<Bp>(validation_resolution / base, 1));
    const MapSplit halves = split_by_fraction(*in_memory(coarse, {}), 0.5, random);
    // Its first chromosomes are enough for a score, and keep a short training short.
    const Bin first = halves.rest->pixels().empty() ? 0 : halves.rest->pixels().front().row;
    split = {halves.kept, halves.rest, {first, first + validation_bins}};
    set.cells.erase(cell);
  }
  return splits;
}

std::string validation_scores(const Model& model, const std::vector<std::vector<ValidationCell>>& sets,
                              Hardware hardware, const Job& job) {
  const FitPtr fit =
      lens_method().prepare({.model = std::make_shared<Model>(model), .hardware = hardware}, job);
  std::vector<std::string> scores;
  for (const std::vector<ValidationCell>& cells : sets) {
    double sum = 0;
    for (const ValidationCell& cell : cells) {
      sum += score_heldout(EnhancedMap(cell.seen, fit, 0, job), *cell.hidden, job, cell.scored).strict;
    }
    scores.push_back(cells.empty() ? "none" : std::format("{:.3f}", sum / static_cast<double>(cells.size())));
  }
  return listed(scores, scores.size());
}

}  // namespace

void train_model(const TrainingRequest& request, const Job& job) {
  for (const auto& set : request.sets) {
    for (const CellEntry& cell : set.cells) require_not_inputs({request.output}, cell.files);
  }
  require_not_inputs({request.output}, {request.start});
  require_writable(request.output);
  Model model = request.start.empty() ? lens::untrained_model(lens::default_channels, request.plan.seed)
                                      : read_model(request.start);

  std::vector<lens::DataSet> sets;
  std::vector<std::vector<ValidationCell>> validation;
  Random random(request.plan.seed);
  std::size_t cells = 0;
  for (const auto& set : request.sets) {
    sets.push_back({load_cells(set.cells, request.finest_resolution, job.quiet()), set.weight});
    validation.push_back(take_validation_cells(sets.back(), random));
    cells += sets.back().cells.size();
  }

  model.facts = {{"trained_by", std::format("HiCLens {}", version())},
                 {"steps", std::to_string(request.plan.steps)},
                 {"seed", std::to_string(request.plan.seed)},
                 {"cells", std::to_string(cells)},
                 {"started_from", model.hash.empty() ? "random weights" : model.hash}};
  std::string scores;
  const auto report = [&](int step, double loss, const Model& so_far) {
    scores = validation_scores(so_far, validation, request.plan.hardware, job.quiet());
    job.notice(std::format("Step {}: loss {:.4f}; held-out bits of each input's validation cells: {}", step,
                           loss, scores));
  };
  model = lens::train(model, sets, request.plan, report, job);
  model.facts["validation_bits"] = scores;
  write_model(request.output, model);
}

}  // namespace hiclens
