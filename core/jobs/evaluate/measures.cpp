#include "jobs/evaluate/measures.hpp"

#include <format>

#include "analysis/scores/schicedrn_scores.hpp"

namespace hiclens {

std::string at_ratio(const std::string& measure, double ratio) {
  return std::format("{}@{}", measure, ratio);
}

const std::vector<Measure>& measures() {
  static const std::vector<Measure> all = [] {
    std::vector<Measure> list{
        {"forgiving", "Held-out bits",
         "What the map tells about each hidden contact beyond its distance. Its scale is fitted first, which "
         "is fair to methods without units. Higher is better."},
        {"strict", "Strict bits",
         "The same with the map taken as it is, so that overconfidence costs. Higher is better."},
        {"beyond_coverage", "Beyond coverage",
         "Held-out bits beyond those of knowing only how well each bin is covered. Higher is better."},
        {"individuality", "Individuality",
         "How many more bits it gains on its own cell's hidden contacts than on another's. Near 0, all cells "
         "have been made alike."},
        {"insulation", "Insulation",
         "Spearman's correlation of its insulation with that of the hidden contacts, both corrected for "
         "coverage. Higher is better."},
        {"known_boundaries", "Known boundaries",
         "The chance that its corrected insulation is lower at one of your boundaries than elsewhere (AUC). "
         "0.5 is chance. A single cell truly differs from bulk, so 1 is not the aim."},
        {"shuffled", "On shuffled",
         "Strict bits on cells whose structure was shuffled away, less those of their true distance decay. 0 "
         "is right; below that it draws structure that is not there."},
        {"seconds", "Seconds", "For each cell's sample, with scoring, on this computer."},
        {"near", "Bits at 2–9 bins", "Held-out bits near the diagonal.", true},
        {"middle", "Bits at 10–39 bins", "Held-out bits at middle distances.", true},
        {"far", "Bits at 40–99 bins", "Held-out bits far from the diagonal.", true},
        {"tm_score", "TM-score",
         "Of 3DMax structures of 40 bins (1.6 Mb at 40 kb), from 75% of the contacts against all. The raw "
         "map has an easy win here."},
        {"true_positive", "TP", "The share of true structural zeros that are called so."},
        {"true_negative", "TN", "The share of dropouts that are imputed."},
        {"spearman", "Spearman to truth", "Over the observed zeros."},
        {"mean_error", "MAE to truth", "Over the observed zeros. Lower is better."}};
    for (const auto& [name, label] : {std::pair("psnr", "PSNR"),
                                      {"ssim", "SSIM"},
                                      {"mse", "MSE"},
                                      {"snr", "SNR"},
                                      {"hicrep", "HiCRep"},
                                      {"genomedisco", "GenomeDISCO"},
                                      {"insulation_l2", "Insulation L2"}}) {
      for (const double ratio : schicedrn_ratios) {
        list.push_back(
            {at_ratio(name, ratio), std::format("{} at {:.0f}%", label, 100 * ratio),
             "The map from that share of the contacts against the whole cell, as in Wang et al. (2023). "
             "The whole cell contains the input, which favours doing nothing.",
             true, name == std::string_view("mse") ? 5 : 3, name,
             std::format("{} at the four ratios", label)});
      }
    }
    return list;
  }();
  return all;
}

}  // namespace hiclens
