// An evaluation in words and as a table.

#include <algorithm>
#include <cmath>
#include <format>

#include "analysis/scores/schicedrn_scores.hpp"
#include "base/files.hpp"
#include "io/text/table_writer.hpp"
#include "jobs/evaluate/evaluation.hpp"

namespace hiclens {
namespace {

/// Hidden contacts for each bin, and in all cells together, below which scores are mostly chance.
constexpr double least_contacts_per_bin = 0.03;
constexpr double least_contacts = 150;
/// Smaller gains, in bits and in Spearman's correlation, are none to speak of.
constexpr double least_gain = 0.01;
constexpr double least_insulation_gain = 0.05;

/// The better of the best smoothing and, with several cells, the mixture.
const MethodScores& smoothing_in(const Evaluation& evaluation) {
  return *std::ranges::find_if(evaluation.methods, &MethodScores::is_baseline);
}

std::string listed_with_and(std::vector<std::string> names) {
  const std::string last = names.back();
  names.pop_back();
  return names.empty() ? last : listed(names) + " and " + last;
}

std::string describe_cells(const Evaluation& evaluation) {
  std::string text;
  if (evaluation.cells.size() < evaluation.offered_cells) {
    text = std::format(" {} of the {} were scored.", format_count(evaluation.cells.size()),
                       counted(evaluation.offered_cells, "cell"));
  }
  std::vector<std::string> trained;
  std::size_t most = 0;
  for (const MethodScores& method : evaluation.methods) {
    if (method.training_cells > 0) trained.push_back(method.label);
    most = std::max(most, method.training_cells);
  }
  if (trained.empty()) return text;
  return text + std::format(" {} of the scored cells {} used to train {}, so these scores may flatter {}.",
                            format_count(most), most == 1 ? "was" : "were", listed_with_and(trained),
                            trained.size() == 1 ? "it" : "them");
}

Interval gain_over(const MethodScores& method, const MethodScores& baseline, const std::string& measure) {
  std::vector<double> gains = method.by_cell.at(measure);
  std::ranges::transform(gains, baseline.by_cell.at(measure), gains.begin(), std::minus());
  return mean_interval(gains);
}

std::string describe_winner(const Evaluation& evaluation) {
  const MethodScores& best = evaluation.recommended();
  const MethodScores& smoothing = smoothing_in(evaluation);
  const double own = best.over_cells("forgiving").mean;
  const double raw =
      std::ranges::find_if(evaluation.methods, &MethodScores::is_raw)->over_cells("forgiving").mean;
  if (!best.recipe) return "No method beats the raw map here: leave these maps as they are.";
  if (&best == &smoothing)
    return std::format(
        "No method beats smoothing here. Use {}: {:.2f} bits for each hidden contact, against {:.2f} for the "
        "raw map.",
        best.label, own, raw);
  const Interval gain = gain_over(best, smoothing, "forgiving");
  std::string text = std::format(
      "Use {}. It predicts hidden contacts best: {:.2f} bits each, against {:.2f} for {} and {:.2f} for the "
      "raw map",
      best.label, own, own - gain.mean,
      find_method(smoothing.name()).many_cells ? "smoothing mixed with the other cells" : "smoothing", raw);
  text += std::isnan(gain.low)
              ? ". With fewer than three cells that has no interval."
              : std::format(" (gain {:.2f} to {:.2f}, 95% interval over cells).", gain.low, gain.high);
  if (const Interval insulation = gain_over(best, smoothing, "insulation");
      insulation.mean < least_insulation_gain || insulation.low <= 0) {
    text +=
        std::format(" For insulation it is no real advance on smoothing ({:+.2f} in Spearman's correlation).",
                    insulation.mean);
  } else if (!std::isnan(insulation.mean)) {
    text += std::format(
        " Its insulation also agrees better with the hidden contacts' ({:+.2f} in Spearman's correlation).",
        insulation.mean);
  }
  if (best.over_cells("individuality").mean < least_gain)
    text +=
        " Its result fits other cells as well as the cell's own, so it shows the population, not the cell.";
  if (best.over_cells("shuffled").mean < -0.15)
    text += " It also draws structure on shuffled contacts, so distrust small features.";
  return text;
}

}  // namespace

const MethodScores& Evaluation::recommended() const {
  const MethodScores& smoothing = smoothing_in(*this);
  const auto beats = [](const MethodScores& method, const MethodScores& baseline) {
    const Interval gain = gain_over(method, baseline, "forgiving");
    return gain.mean >= least_gain && !(gain.low <= 0);
  };
  const MethodScores& raw = *std::ranges::find_if(methods, &MethodScores::is_raw);
  const auto best =
      std::ranges::find_if(methods, [&](const MethodScores& method) { return beats(method, smoothing); });
  const MethodScores& chosen = best == methods.end() ? smoothing : *best;
  return gain_over(chosen, raw, "forgiving").mean >= least_gain ? chosen : raw;
}

bool Evaluation::can_judge() const {
  return hidden_contacts * static_cast<double>(cells.size()) >= least_contacts;
}

std::string Evaluation::verdict() const {
  std::string text;
  if (hidden_contacts < least_contacts_per_bin * bins) {
    text = std::format("There are too few contacts at {}; try {}. ", format_bp(resolution),
                       format_bp(5 * resolution));
  }
  text += can_judge()
              ? describe_winner(*this)
              : "Too few contacts could be hidden to rank the methods. Choose more cells or a larger region.";
  text += describe_cells(*this);
  if (!too_slow.empty())
    text += " Left out as too slow for a quick answer: " + listed(too_slow, too_slow.size()) + ".";
  for (const std::string& failure : failed) text += " " + failure;
  return text;
}

std::string Evaluation::describe() const {
  return std::format(
      "Half of the contacts of {} were hidden at random, and each method was run at {} on the rest. It was "
      "scored in {} on about {} a cell, 2 to 99 bins from the diagonal. "
      "Measures other than held-out bits are those of {}. "
      "Smoothing is the best of three Gaussian widths; Mixture adds the raw map and the other cells' sum to "
      "two of them. Means over cells have 95% intervals by Student's t.",
      counted(cells.size(), "cell"), format_bp(resolution), listed(regions, 4),
      counted(hidden_contacts, "hidden contact"), window);
}

void write_evaluation(const std::filesystem::path& file, const Evaluation& evaluation) {
  std::string text = "method\tlabel\tcell";
  for (const Measure& measure : measures()) text += "\t" + measure.name;
  for (const MethodScores& method : evaluation.methods) {
    for (std::size_t cell = 0; cell < evaluation.cells.size(); ++cell) {
      text += std::format("\n{}\t{}\t{}", method.name(), table_field(method.label),
                          table_field(evaluation.cells[cell]));
      for (const Measure& measure : measures())
        text += "\t" + table_number(method.by_cell.at(measure.name)[cell]);
    }
  }
  write_file(file, text + "\n");
}

}  // namespace hiclens
