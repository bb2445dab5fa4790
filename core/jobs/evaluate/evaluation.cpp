#include "jobs/evaluate/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <numeric>

#include "analysis/scores/heldout.hpp"
#include "analysis/scores/schicedrn_scores.hpp"
#include "analysis/scores/zero_criteria.hpp"
#include "base/stopwatch.hpp"
#include "contacts/derived_maps.hpp"
#include "io/tracks/annotation_reader.hpp"
#include "jobs/compare/map_comparison.hpp"
#include "jobs/evaluate/insulation_agreement.hpp"
#include "jobs/evaluate/trials.hpp"
#include "study/maps/enhancer.hpp"
#include "study/maps/training_cells.hpp"

namespace hiclens {
namespace {

constexpr std::array smoothing_widths{1.0, 2.0, 4.0};

/// One method on one trial's cells.
class Predictor {
 public:
  Predictor(const std::optional<Recipe>& recipe, const Trial& trial, const EvaluationRequest& request)
      : trial_(trial) {
    if (!recipe) return;
    const Bins& bins = trial.cells.front().input->bins();
    const bool is_whole = std::transform_reduce(trial.parts.begin(), trial.parts.end(), 0, std::plus(),
                                                std::mem_fn(&BinRange::size)) == bins.size();
    const bool by_part = find_method(recipe->method).depends_on_region && !is_whole;
    for (const BinRange part : by_part ? trial.parts : std::vector<BinRange>(1)) {
      Recipe own = *recipe;
      own.region = by_part ? bins.describe(part) : "";
      own.seed = request.seed;
      enhancers_.push_back(std::make_unique<Enhancer>(own, request.hardware, trial.cohort));
    }
  }

  /// Calls `score(cell, prediction on the parts' small genome, job)` for each cell, in parallel.
  void run(const std::function<void(std::size_t, const SparseMapPtr&, const Job&)>& score,
           const Job& job) const {
    for (const auto& enhancer : enhancers_)
      enhancer->complete(trial_.cells.front().input->bins().resolution(), job.quiet());
    job.for_each_part(trial_.cells.size(), [&](std::size_t at, const Job& part) {
      score(at, predict(trial_.cells[at], part.quiet()), part.quiet());
    });
  }

 private:
  [[nodiscard]] SparseMapPtr predict(const Trial::Cell& cell, const Job& job) const {
    if (enhancers_.size() < 2)
      return extracted(
          enhancers_.empty() ? *cell.input : *enhancers_[0]->enhance(cell.input, {cell.name}, job),
          trial_.parts, job);
    Pixels pixels;
    for (std::size_t at = 0; const BinRange part : trial_.parts) {
      std::ranges::copy(enhancers_[at++]->enhance(cell.input, {cell.name}, job)->fetch(part, part, job),
                        std::back_inserter(pixels));
    }
    return extracted(SparseMap(cell.input->bins(), std::move(pixels)), trial_.parts, job);
  }

  const Trial& trial_;
  std::vector<std::unique_ptr<Enhancer>> enhancers_;
};

/// The forgiving score of knowing only how well each bin is covered in what was seen.
double coverage_score(const SparseMap& seen, const SparseMap& hidden, const Job& job) {
  const Bins& bins = seen.bins();
  std::vector<double> coverage(bins.size());
  for (const Pixel& pixel : seen.pixels()) {
    for (const Bin end : {pixel.row, pixel.column}) coverage[end] += pixel.value;
  }
  const double doubt = 0.3 * mean_of(coverage);
  Pixels pixels;
  for (Bin row = 0; row < bins.size(); ++row) {
    const Bin end = std::min(row + default_reach, bins.of(bins.chromosome_of(row)).end);
    for (Bin column = row + 1; column < end; ++column)
      pixels.push_back({row, column, (coverage[row] + doubt) * (coverage[column] + doubt)});
  }
  return score_heldout(SparseMap(bins, std::move(pixels)), hidden, job).forgiving;
}

/// The distance decay of `counts` within `window`, on the window's own bins.
SparseMapPtr decay_in(const MapPtr& counts, BinRange window, const Job& job) {
  const Band decay = decay_band(profile_cell(counts, default_reach, job),
                                counts->bins().chromosome_of(window.begin), window, {1, default_reach});
  Pixels pixels;
  for (Bin row = window.begin; row < window.end; ++row) {
    for (BinCount distance = 1; distance < default_reach; ++distance)
      pixels.push_back({row, row + distance, decay.at(row, distance)});
  }
  return extracted(SparseMap(counts->bins(), std::move(pixels)), std::array{window}, job);
}

std::vector<bool> read_known_boundaries(const std::filesystem::path& file, const Trial& trial,
                                        const Job& job) {
  if (file.empty()) return {};
  const AnnotationPtr boundaries = read_annotation(file, job);
  if (boundaries->kind() != Annotation::Kind::intervals) {
    refuse_file(file, "it is no list of boundaries",
                "Give a BED file with a chromosome, a start and an end in each row");
  }
  std::vector<bool> found = bins_with_boundary(*boundaries, trial.cells.front().input->bins(), trial.parts);
  if (std::ranges::count(found, true) == 0)
    refuse_file(file, "none of its boundaries lies where the cells are scored",
                "Choose a region that it covers");
  return found;
}

/// The value below which a prediction calls a zero structural.
double structural_threshold(const std::optional<Recipe>& recipe) {
  // That of Han, Xie and Lin, for a method without a rule of its own.
  constexpr double usual = 0.5;
  if (!recipe) return usual;
  const Method& method = find_method(recipe->method);
  const ParameterValues values = method.completed(recipe->parameters);
  if (values.contains("threshold")) return values.at("threshold");
  return method.calls_zeros ? 0 : usual;
}

/// What is worked out once for each scored cell.
struct CellBaseline {
  /// On the small genome of the parts.
  SparseMapPtr seen;
  double coverage_score = 0;
  std::vector<double> hidden_insulation;
  /// The strict score of its shuffled copy's own distance decay, which is all that there is to know of that.
  double shuffled_score = 0;
};

class Scorer {
 public:
  Scorer(const EvaluationRequest& request, const Job& job)
      : request_(request),
        trials_(prepare_trials(request, job)),
        baselines_(cells()),
        known_boundaries_(read_known_boundaries(request.boundaries_file, trials_.held_out, job.quiet())) {
    job.quiet().for_each(cells(), [&](std::size_t at) { baselines_[at] = baseline_of(at, job.alone()); });
  }

  [[nodiscard]] const Trials& trials() const { return trials_; }

  [[nodiscard]] MethodScores score_hidden(const std::string& label, const std::optional<Recipe>& recipe,
                                          const Job& job) const {
    MethodScores scores{label, recipe};
    for (const Measure& measure : measures()) scores.by_cell[measure.name].assign(cells(), missing);
    const Stopwatch watch;
    Predictor(recipe, trials_.held_out, request_)
        .run(
            [&](std::size_t at, const SparseMapPtr& predicted, const Job& part) {
              if (request_.on_prediction)
                request_.on_prediction(scores.name(), trials_.held_out.cells[at].name, *predicted);
              const SparseMap& hidden = *trials_.held_out.cells[at].target;
              const HeldoutScore own = score_heldout(*predicted, hidden, part);
              if (own.contacts == 0) return;
              const HeldoutScore other =
                  score_heldout(*predicted, *trials_.held_out.cells[(at + 1) % cells()].target, part);
              const CellBaseline& baseline = baselines_[at];
              const std::vector<double> insulation = relative_insulation(baseline.seen, predicted, part);
              record(scores, at,
                     {{"forgiving", own.forgiving},
                      {"strict", own.strict},
                      {"near", own.by_distance[0]},
                      {"middle", own.by_distance[1]},
                      {"far", own.by_distance[2]},
                      {"beyond_coverage", own.forgiving - baseline.coverage_score},
                      {"individuality",
                       cells() > 1 && other.contacts > 0 ? own.forgiving - other.forgiving : missing},
                      {"insulation", spearman(insulation, baseline.hidden_insulation)},
                      {"known_boundaries", boundary_auc(insulation, known_boundaries_)}});
            },
            job);
    scores.by_cell["seconds"].assign(cells(), watch.seconds() / static_cast<double>(cells()));
    return scores;
  }

  void score_rest(MethodScores& scores, const Job& job) const {
    const auto run = [&](const Trial& trial, const auto& score) {
      if (trial.cells.empty()) return;
      Predictor(scores.recipe, trial, request_)
          .run([&](std::size_t at, const SparseMapPtr& predicted,
                   const Job& part) { record(scores, at, score(trial.cells[at], *predicted, part)); },
               job.quiet());
    };
    run(trials_.shuffled,
        [this](const Trial::Cell& cell, const SparseMap& predicted, const Job& part) -> Scores {
          const HeldoutScore score = score_heldout(predicted, *cell.target, part);
          const double right = baselines_[&cell - trials_.shuffled.cells.data()].shuffled_score;
          return {{"shuffled", score.contacts > 0 ? score.strict - right : missing}};
        });
    for (std::size_t at = 0; const double ratio : schicedrn_ratios) {
      job.progress(static_cast<double>(++at) / (schicedrn_ratios.size() + 1));
      run(trials_.thinned[at - 1], [&](const Trial::Cell& cell, const SparseMap& predicted, const Job& part) {
        Scores found = compare_maps(
            predicted, *cell.target, predicted.bins().all(),
            {.is_predicted = true, .most_windows = at == 1 ? 3 : 0, .seed = request_.seed}, part);
        for (auto& [name, value] : found) name = name == "tm_score" && at == 1 ? name : at_ratio(name, ratio);
        return found;
      });
    }

    const double threshold = structural_threshold(scores.recipe);
    run(trials_.known, [&](const Trial::Cell& cell, const SparseMap& predicted, const Job& part) -> Scores {
      const ZeroCriteria found = zero_criteria(*cell.input, predicted, *cell.target, predicted.bins().all(),
                                               reach_in_bins(predicted.bins(), 0), threshold, part);
      return {{"true_positive", found.true_positive},
              {"true_negative", found.true_negative},
              {"spearman", found.spearman},
              {"mean_error", found.mean_error}};
    });
  }

 private:
  [[nodiscard]] std::size_t cells() const { return trials_.held_out.cells.size(); }

  [[nodiscard]] CellBaseline baseline_of(std::size_t at, const Job& job) const {
    const Trial::Cell& cell = trials_.held_out.cells[at];
    const Trial::Cell& shuffled = trials_.shuffled.cells[at];
    const SparseMapPtr seen = extracted(*cell.input, trials_.held_out.parts, job);
    // The score's own yardstick is fitted to the hidden contacts. A window has so few that it beats the
    // truth.
    const SparseMapPtr decay = decay_in(shuffled.input, trials_.shuffled.parts.front(), job);
    return {.seen = seen,
            .coverage_score = coverage_score(*seen, *cell.target, job),
            .hidden_insulation = relative_insulation(cell.target, cell.target, job),
            .shuffled_score = score_heldout(*decay, *shuffled.target, job).strict};
  }

  static void record(MethodScores& scores, std::size_t cell, const Scores& found) {
    for (const auto& [name, value] : found) {
      if (scores.by_cell.contains(name))
        scores.by_cell.at(name)[cell] = std::isfinite(value) ? value : missing;
    }
  }

  const EvaluationRequest& request_;
  Trials trials_;
  std::vector<CellBaseline> baselines_;
  std::vector<bool> known_boundaries_;
};

std::size_t count_training_cells(const Recipe& recipe, const std::vector<std::string>& fingerprints) {
  const Method& method = find_method(recipe.method);
  if (method.model.empty()) return 0;
  const std::set<std::string> known =
      training_cells_of(recipe.model_file.empty() ? shipped_model(method) : recipe.model_file);
  return std::ranges::count_if(fingerprints, [&](const std::string& cell) { return known.contains(cell); });
}

double mean_score(const MethodScores& scores) { return std::fmax(scores.over_cells("forgiving").mean, -1e9); }

Evaluation describe_sample(const Trials& trials, const Job& job) {
  const Trial& trial = trials.held_out;
  const Bins& bins = trial.cells.front().input->bins();
  Evaluation evaluation{.resolution = bins.resolution()};
  for (const Trial::Cell& cell : trial.cells) {
    evaluation.cells.push_back(cell.name);
    evaluation.hidden_contacts +=
        score_heldout(*cell.target, *cell.target, job).contacts / static_cast<double>(trial.cells.size());
  }
  evaluation.window = bins.describe(trials.shuffled.parts.front());
  for (const BinRange part : trial.parts) {
    evaluation.regions.push_back(bins.describe(part));
    if (!trial.cells.front().input->fetch(part, part, job).empty()) evaluation.bins += part.size();
  }
  return evaluation;
}

/// The published ones last, from the quickest, so that the slowest are the ones left out.
std::vector<Recipe> default_methods(bool many_cells) {
  std::vector<const Method*> tried;
  for (const Method& method : methods()) {
    if (method.origin != Method::Origin::baseline && (many_cells || !method.many_cells))
      tried.push_back(&method);
  }
  std::ranges::stable_sort(
      tried, {}, [](const Method* method) { return std::pair(method->is_published(), method->cost); });
  std::vector<Recipe> recipes;
  recipes.reserve(tried.size());
  for (const Method* method : tried) recipes.push_back({.method = method->name});
  return recipes;
}

}  // namespace

Evaluation evaluate(const EvaluationRequest& request, const Job& job) {
  const Stopwatch watch;
  for (const Recipe& recipe : request.methods) {
    if (recipe.within_labels) throw UserError("Evaluation uses no labels, so it cannot impute within them.");
    if (!recipe.bulk_file.empty())
      throw UserError(
          "A bulk map could hold the hidden contacts, so Evaluate takes none. Remove it from the settings.");
    std::ignore = Enhancer(recipe, request.hardware);
  }
  const Scorer scorer(request, job.part(0, 0.1));
  Evaluation evaluation = describe_sample(scorer.trials(), job.quiet());
  evaluation.offered_cells = request.cells.size();
  std::vector<MethodScores> smoothings;
  smoothings.reserve(smoothing_widths.size());
  for (const double sigma : smoothing_widths)
    smoothings.push_back(scorer.score_hidden(std::format("Gaussian (σ = {})", sigma),
                                             Recipe{.method = "gaussian", .parameters = {{"sigma", sigma}}},
                                             job.quiet()));
  evaluation.methods = {scorer.score_hidden("Raw", std::nullopt, job.quiet()),
                        std::ranges::max(smoothings, {}, mean_score)};
  const bool has_many_cells = scorer.trials().held_out.cohort->cells().size() > 1;
  if (has_many_cells)
    evaluation.methods.push_back(scorer.score_hidden("Mixture", Recipe{.method = "mixture"}, job.quiet()));
  for (MethodScores& baseline : evaluation.methods) scorer.score_rest(baseline, job.quiet());

  std::vector<Recipe> recipes = request.methods.empty() ? default_methods(has_many_cells) : request.methods;
  std::erase(recipes, Recipe{.method = "gaussian"});
  std::erase(recipes, Recipe{.method = "mixture"});
  // The default methods get slower towards the end.
  const auto done_before = [&](std::size_t at) {
    const double share = static_cast<double>(at) / static_cast<double>(recipes.size());
    return 0.1 + (0.9 * std::pow(share, request.methods.empty() ? 2.5 : 1));
  };
  for (std::size_t at = 0; at < recipes.size(); ++at) {
    const std::string label =
        find_method(recipes[at].method).label +
        (recipes[at].model_file.empty() ? "" : " (" + recipes[at].model_file.stem().string() + ")");
    Job part = job.part(done_before(at), done_before(at + 1));
    const double left = request.seconds - watch.seconds();
    const bool is_timed =
        request.methods.empty() && !request.everything && find_method(recipes[at].method).is_published();
    if (is_timed)
      part = part.limited_to(std::min(left, 2.5 * left / static_cast<double>(recipes.size() - at)));
    try {
      MethodScores scores = scorer.score_hidden(label, recipes[at], part.part(0, 0.6));
      scorer.score_rest(scores, part.part(0.6, 1));
      scores.training_cells = count_training_cells(recipes[at], scorer.trials().fingerprints);
      evaluation.methods.push_back(std::move(scores));
    } catch (const Cancelled&) {
      job.check();
      evaluation.too_slow.push_back(label);
    } catch (const WriteError&) {
      throw;
    } catch (const UserError& error) {
      evaluation.failed.push_back(label + ": " + error.what());
    }
  }
  std::ranges::stable_sort(evaluation.methods, std::greater(), mean_score);
  return evaluation;
}

}  // namespace hiclens
