#include "jobs/evaluate/trials.hpp"

#include <algorithm>
#include <format>

#include "analysis/scores/schicedrn_scores.hpp"
#include "contacts/derived_maps.hpp"
#include "contacts/pooling.hpp"
#include "io/cell_names.hpp"
#include "study/maps/enhancer.hpp"
#include "study/maps/training_cells.hpp"

namespace hiclens {
namespace {

constexpr BinCount sampled_bins = 1500;
constexpr std::size_t most_parts = 3;
constexpr BinCount window_bins = 200;
/// More cells than these add little to a neighbour's help, and much to the time.
constexpr std::size_t most_drawn_on = 200;
constexpr std::size_t most_in_window = 48;

/// The cells to score, in random order, and then the others.
std::vector<CellEntry> chosen_cells(const EvaluationRequest& request, Random& random) {
  std::vector<CellEntry> cells = request.cells;
  std::vector<CellEntry> others = request.neighbours;
  for (std::vector<CellEntry>* some : {&cells, &others}) {
    // So that the order in which they were opened does not count.
    std::ranges::sort(*some, natural_less, &CellEntry::name);
    shuffle(*some, random);
  }
  const std::vector<std::string> names = names_of(cells);
  std::ranges::copy_if(others, std::back_inserter(cells),
                       [taken = std::set(names.begin(), names.end())](const CellEntry& cell) {
                         return !taken.contains(cell.name);
                       });
  if (!request.everything) cells.resize(std::min(cells.size(), std::max(most_drawn_on, request.most_cells)));
  return cells;
}

/// Windows around contacts that are seen, each on another chromosome.
std::vector<BinRange> sampled_parts(const SparseMap& seen, Random& random) {
  std::map<int, BinRange> parts;
  const Bins& bins = seen.bins();
  for (Bin left = sampled_bins, draws = 0; left >= window_bins && parts.size() < most_parts && draws < 20;
       ++draws) {
    const Bin busy = seen.pixels()[uniform_below(random, std::ssize(seen.pixels()))].row;
    const BinRange whole = bins.of(bins.chromosome_of(busy));
    const BinRange part = whole.within(
        BinRange{0, left}.shifted(std::max(std::min(busy - (left / 2), whole.end - left), whole.begin)));
    if (parts.emplace(bins.chromosome_of(busy), part).second) left -= part.size();
  }
  std::vector<BinRange> ordered;
  ordered.reserve(parts.size());
  for (const auto& [chromosome, part] : parts) ordered.push_back(part);
  return ordered;
}

std::vector<BinRange> parts_for(const EvaluationRequest& request, const SparseMap& seen, Random& random) {
  const Bins& bins = seen.bins();
  if (!request.region.empty()) return {bins.of(parse_region(bins.genome(), request.region))};
  if (!request.everything) return sampled_parts(seen, random);
  std::vector<BinRange> all(bins.genome().size());
  for (int at = 0; BinRange& part : all) part = bins.of(at++);
  return all;
}

/// The stretch of the parts that holds the middle one of the contacts seen there.
BinRange window_in(const std::vector<BinRange>& parts, const SparseMap& seen) {
  const auto contacts = [&](BinRange part) { return seen.fetch(part, part, {}); };
  const BinRange part = std::ranges::max(parts, {}, [&](BinRange each) { return contacts(each).size(); });
  const Pixels pixels = contacts(part);
  const Bin middle = pixels.empty() ? part.begin : pixels[pixels.size() / 2].row;
  return part.within(BinRange{0, window_bins}.shifted(
      std::max(std::min(middle - (window_bins / 2), part.end - window_bins), part.begin)));
}

/// `vary(cell)` gives the input and the target. The first `scored` cells are scored.
Trial window_trial(const std::vector<std::pair<std::string, SparseMapPtr>>& cells, std::size_t scored,
                   const std::function<MapSplit(std::size_t)>& vary) {
  Trial trial{.parts = {cells.front().second->bins().all()}};
  std::vector<CellEntry> entries;
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const MapSplit varied = vary(at);
    entries.push_back(entry_of_map(cells[at].first, varied.kept));
    if (at < scored) trial.cells.push_back({cells[at].first, varied.kept, varied.rest});
  }
  trial.cohort = std::make_shared<Cohort>(std::move(entries));
  return trial;
}

/// Whole cells are shuffled, since a method may judge by all of a cell how much structure it has.
Trial shuffled_trial(const CellStack& stack, const std::vector<std::pair<std::string, SparseMapPtr>>& cells,
                     std::size_t scored, const std::vector<std::size_t>& numbers, BinRange window,
                     std::uint64_t seed, const Job& job) {
  std::vector<MapSplit> halves(cells.size());
  job.for_each(cells.size(), [&](std::size_t at) {
    Random random = random_stream(seed, at);
    halves[at] = split_by_fraction(*shuffled_along_diagonals(*stack.map(numbers[at]), random, job.alone()),
                                   0.5, random);
    halves[at].rest = extracted(*halves[at].rest, std::array{window}, job.alone());
  });
  Trial trial = window_trial(cells, scored, [&](std::size_t at) { return halves[at]; });
  trial.parts = {window};
  return trial;
}

SparseMapPtr truth_of(const EvaluationRequest& request, const std::string& name, const Bins& bins,
                      BinRange window, const Job& job) {
  const auto found = std::ranges::find(request.truth, name, &CellEntry::name);
  if (found == request.truth.end()) throw UserError(std::format("The true means have no cell “{}”.", name));
  return extracted(*onto_genome(found->load(job)->map(bins.resolution(), job), bins.shared_genome(), job),
                   std::array{window}, job);
}

}  // namespace

Trials prepare_trials(const EvaluationRequest& request, const Job& job) {
  Random random(request.seed);
  const Cohort whole(chosen_cells(request, random));
  const Bp resolution =
      request.resolution > 0 ? request.resolution : whole.first_cell(job.quiet())->own_resolution();
  const auto stack = whole.stack(resolution, std::nullopt, job);

  Trials trials;
  std::vector<CellEntry> entries;
  std::vector<std::pair<std::string, SparseMapPtr>> windows;
  std::vector<std::size_t> numbers;
  BinRange window;
  for (std::size_t at = 0; at < stack->size(); ++at) {
    if (stack->depth(at) == 0) continue;
    const std::string& name = whole.cells()[at].name;
    const auto seen_part = [stack, at, name, &request](const Job& reading) {
      const SparseMapPtr counts = in_memory(stack->map(at), reading);
      if (!has_whole_counts(counts->pixels())) refuse_fractions({name}, "hiding contacts");
      Random own = random_stream(request.seed, stable_hash(name));
      return request.split(*counts, own);
    };
    const bool is_scored = at < request.cells.size() &&
                           (request.everything || trials.held_out.cells.size() < request.most_cells);
    if (is_scored) {
      const MapSplit split = seen_part(job.quiet());
      if (split.kept->pixels().empty()) continue;
      if (trials.held_out.parts.empty()) {
        trials.held_out.parts = parts_for(request, *split.kept, random);
        window = window_in(trials.held_out.parts, *split.kept);
      }
      trials.fingerprints.push_back(cell_fingerprint(stack->map(at), job.quiet()));
      trials.held_out.cells.push_back(
          {name, split.kept, extracted(*split.rest, trials.held_out.parts, job.quiet())});
    } else if (window.empty()) {
      break;
    }
    // Cells that are only drawn on are halved too, or they would help more than in real use.
    entries.push_back({.name = name, .files = {{}}, .load = [=](const Job& reading) {
                         return source_of_map({.name = name}, seen_part(reading).kept);
                       }});
    if (is_scored || windows.size() < most_in_window || !request.truth.empty()) {
      windows.emplace_back(name,
                           extracted(*stack->map(numbers.emplace_back(at)), std::array{window}, job.quiet()));
    }
  }
  const std::size_t scored = trials.held_out.cells.size();
  if (scored == 0)
    throw UserError(
        std::format("At {} these cells have no contacts off the diagonal to hide.", format_bp(resolution)));
  trials.held_out.cohort = std::make_shared<Cohort>(std::move(entries));
  if (!request.truth.empty()) {
    trials.known = window_trial(windows, scored, [&](std::size_t at) {
      return MapSplit{
          windows[at].second,
          at < scored ? truth_of(request, windows[at].first, stack->bins(), window, job.quiet()) : nullptr};
    });
    windows.resize(std::min(windows.size(), std::max(most_in_window, scored)));
  }
  trials.shuffled = shuffled_trial(*stack, windows, scored, numbers, window, request.seed, job.quiet());
  for (const double ratio : schicedrn_ratios) {
    trials.thinned.push_back(window_trial(windows, scored, [&](std::size_t at) {
      return MapSplit{split_by_fraction(*windows[at].second, ratio, random).kept, windows[at].second};
    }));
  }
  return trials;
}

}  // namespace hiclens
