#include "jobs/train/training_data.hpp"

#include <algorithm>

#include "analysis/scores/heldout.hpp"
#include "analysis/scores/schicedrn_scores.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/sampling.hpp"
#include "methods/enhanced_map.hpp"
#include "methods/neural/lens.hpp"
#include "numerics/statistics.hpp"
#include "study/maps/enhancer.hpp"

namespace hiclens {
namespace {

constexpr std::size_t cells_per_validation_cell = 12;
constexpr std::size_t most_validation_cells = 4;
/// Exact positions are binned this finely for Lens, so that training can shift and resize the bins.
constexpr Bp resolution_of_lists = 2'000;
constexpr Bp validation_resolution = 40'000;
constexpr std::size_t validation_tiles = 96;

std::vector<SparseMapPtr> load_cells(const std::vector<CellEntry>& entries, Bp resolution, bool for_lens,
                                     const Job& job) {
  std::vector<SparseMapPtr> cells(entries.size());
  job.for_each_part(cells.size(), [&](std::size_t at, const Job& part) {
    const SourcePtr source = entries[at].load(part);
    const Bp own = for_lens && source->contacts() != nullptr ? resolution_of_lists : source->own_resolution();
    cells[at] = in_memory(source->map(resolution > 0 ? resolution : own, part.quiet()), part.quiet());
    if (!has_whole_counts(cells[at]->pixels())) refuse_fractions(source->info(), "training");
  });
  std::erase_if(cells, [](const SparseMapPtr& cell) { return cell->pixels().empty(); });
  if (cells.empty()) refuse_file(entries.front().file(), "it holds no contacts to train on", "Leave it out");
  return cells;
}

std::vector<BinRange> validation_bins(const SparseMap& cell) {
  const Bins& bins = cell.bins();
  std::vector<BinRange> held;
  // A mitochondrion, a scaffold or a Y has too few pixels to judge by.
  std::vector<std::size_t> pixels(bins.genome().size());
  for (const Pixel& pixel : cell.pixels()) ++pixels[bins.chromosome_of(pixel.row)];
  const auto is_large = [most = std::ranges::max(pixels)](std::size_t count) { return 5 * count >= most; };
  const auto first = static_cast<int>(std::ranges::find_if(pixels, is_large) - pixels.begin());
  const auto last =
      static_cast<int>(pixels.rend() - std::find_if(pixels.rbegin(), pixels.rend(), is_large)) - 1;
  if (first == last) return {{bins.of(last).end - (bins.of(last).size() / 5), bins.of(last).end}};
  for (const char* name : {"4", "14", "18", "20"}) {
    const auto found = bins.genome().find(name);
    // The fly's fourth is too short to judge by.
    if (found && pixels[*found] > 0 && bins.genome()[*found].length > 20'000'000)
      held.push_back(bins.of(*found));
  }
  return held.empty() ? std::vector{bins.of(last)} : held;
}

/// The chromosome with a cell's middle pixel, and a tile's corner there.
std::pair<BinRange, Bin> busy_place(const SparseMap& cell) {
  const Bin middle = cell.pixels()[cell.pixels().size() / 2].row;
  const BinRange bins = cell.bins().of(cell.bins().chromosome_of(middle));
  return {bins, std::max(middle - (tile_side / 2), bins.begin)};
}

}  // namespace

TrainingData::TrainingData(const std::vector<TrainingSet>& sets, const std::string& method, Bp resolution,
                           Split split, const TrainingPlan& plan, const Job& job)
    : for_lens_(find_method(method).trainer.value().target == Trainer::Target::hidden_contacts),
      ratios_(for_lens_ ? std::vector{0.5} : plan.ratios) {
  for (const TrainingSet& set : sets)
    sets_.push_back({load_cells(set.cells, resolution, for_lens_, job), set.weight});
  Random random(plan.seed);
  if (split == Split::by_cell) {
    for (DataSet& set : sets_) hold_out_cells(set, random);
    validated_on_ = counted(validation_.size(), "other cell");
  }
  if (!validation_.empty()) return;
  for (DataSet& set : sets_) hold_out_chromosomes(set, random);
  std::erase_if(sets_, [](const DataSet& set) { return set.cells.empty(); });
  if (sets_.empty() || validation_.empty())
    throw UserError("These cells have too few contacts to train on and to validate on. Give deeper cells.");
}

void TrainingData::add_validation(const SparseMapPtr& cell, Random& random) {
  const Bp base = cell->bins().resolution();
  const SparseMapPtr whole =
      for_lens_ ? in_memory(coarsened(cell, base * std::max<Bp>(validation_resolution / base, 1)), {}) : cell;
  const MapSplit parts = split_by_fraction(*whole, ratios_[validation_.size() % ratios_.size()], random);
  validation_.push_back({parts.kept, parts.rest, whole});
}

void TrainingData::hold_out_cells(DataSet& set, Random& random) {
  for (std::size_t left = std::min(set.cells.size() / cells_per_validation_cell, most_validation_cells);
       left > 0; --left) {
    const auto cell = set.cells.begin() + uniform_below(random, std::ssize(set.cells));
    add_validation(*cell, random);
    set.cells.erase(cell);
  }
}

void TrainingData::hold_out_chromosomes(DataSet& set, Random& random) {
  // Cells on the same bins hold out the same places.
  const std::vector<BinRange> first = validation_bins(*set.cells.front());
  const Bins first_bins = set.cells.front()->bins();
  std::vector<std::string> names;
  names.reserve(first.size());
  for (const BinRange bins : first) names.push_back(first_bins.describe(bins));
  validated_on_ = listed(names);
  for (std::size_t taken = 0; SparseMapPtr& cell : set.cells) {
    const std::vector<BinRange> held =
        cell->bins().size() == first_bins.size() ? first : validation_bins(*cell);
    const auto is_held = [&](Bin bin) {
      return std::ranges::any_of(held, [bin](BinRange bins) { return bins.contains(bin); });
    };
    std::array<Pixels, 2> parts;
    for (const Pixel& pixel : cell->pixels()) {
      if (is_held(pixel.row) == is_held(pixel.column)) parts.at(is_held(pixel.row) ? 1 : 0).push_back(pixel);
    }
    if (!parts[1].empty() && taken++ < most_validation_cells)
      add_validation(std::make_shared<SparseMap>(cell->bins(), std::move(parts[1])), random);
    cell = std::make_shared<SparseMap>(cell->bins(), std::move(parts[0]));
  }
  std::erase_if(set.cells, [](const SparseMapPtr& cell) { return cell->pixels().empty(); });
}

std::pair<double, TrainingPreview> TrainingData::validate(const Model& model, Hardware hardware,
                                                          const Job& job) const {
  return for_lens_ ? validate_lens(model, hardware, job) : validate_tiles(model, hardware, job);
}

std::pair<double, TrainingPreview> TrainingData::validate_lens(const Model& model, Hardware hardware,
                                                               const Job& job) const {
  const FitPtr fit =
      lens_method().prepare({.model = std::make_shared<Model>(model), .hardware = hardware}, job);
  std::vector<double> scores;
  TrainingPreview preview{};
  for (const Validation& cell : validation_) {
    // One chromosome is enough for a score, and keeps a short training short.
    const auto [bins, corner] = busy_place(*cell.whole);
    const EnhancedMap enhanced(cell.seen, fit, 0, job);
    scores.push_back(score_heldout(enhanced, *cell.hidden, job, bins).strict);
    if (scores.size() > 1) continue;
    const BinRange shown{corner, corner + tile_side};
    for (std::size_t at = 0; const ContactMap* map : std::initializer_list<const ContactMap*>{
                                 cell.seen.get(), &enhanced, cell.whole.get()}) {
      preview.at(at++) = ScaledChromosome(*map, shown, 98, job).tile(corner, corner);
    }
  }
  return {mean_of(scores), preview};
}

std::pair<double, TrainingPreview> TrainingData::validate_tiles(const Model& model, Hardware hardware,
                                                                const Job& job) const {
  std::vector<TileExample> examples;
  for (const Validation& cell : validation_) {
    const BinRange bins = busy_place(*cell.whole).first;
    const ScaledChromosome seen(*cell.seen, bins, usual_percentile, job);
    const ScaledChromosome whole(*cell.whole, bins, usual_percentile, job);
    const Pixels pixels = cell.whole->fetch(bins, bins, job);
    const std::size_t count = std::max<std::size_t>(validation_tiles / validation_.size(), 2);
    for (std::size_t at = 0; at < count && !pixels.empty(); ++at) {
      const Bin row =
          std::max(pixels[((2 * at) + 1) * pixels.size() / (2 * count)].row - (tile_side / 2), bins.begin);
      const Bin column = row + (at % 2 == 0 ? 0 : tile_side);
      examples.push_back({seen.tile(row, column), whole.tile(row, column)});
    }
  }
  const PlacedNetwork network(neural_backend(), std::make_shared<Model>(model), hardware, job);
  std::vector<double> scores(examples.size());
  TrainingPreview preview{};
  job.for_each(examples.size(), [&](std::size_t at) {
    const Tile output =
        network
            .use(job,
                 [&](const Network& placed) { return placed.run(std::span(&examples[at].input, 1), job); })
            .front();
    scores[at] = squared_error(output, examples[at].target) / tile_pixels;
    if (at == 0) preview = {examples[at].input, output, examples[at].target};
  });
  return {-10 * std::log10(mean_of(scores) + 1e-12), preview};
}

}  // namespace hiclens
