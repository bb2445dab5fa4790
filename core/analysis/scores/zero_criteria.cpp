#include "analysis/scores/zero_criteria.hpp"

#include "contacts/band.hpp"
#include "numerics/statistics.hpp"

namespace hiclens {

ZeroCriteria zero_criteria(const ContactMap& observed, const ContactMap& predicted, const ContactMap& truth,
                           BinRange bins, BinCount reach, double threshold, const Job& job) {
  const BinRange distances{1, std::min(reach, bins.size())};
  const Band counts = read_band(observed, bins, bins, distances, job);
  const Band guesses = read_band(predicted, bins, bins, distances, job);
  const Band means = read_band(truth, bins, bins, distances, job);
  std::vector<double> guessed;
  std::vector<double> real;
  // Dropouts, then structural zeros: how many there are, and how many were called rightly.
  std::array<double, 2> all{};
  std::array<double, 2> right{};
  double error = 0;
  for (Bin row = bins.begin; row < bins.end; ++row) {
    for (Bin at = 1; at < std::min(distances.end, bins.end - row); ++at) {
      if (counts.at(row, at) > 0) continue;
      const double guess = guessed.emplace_back(guesses.at(row, at) < threshold ? 0 : guesses.at(row, at));
      const double mean = real.emplace_back(means.at(row, at));
      ++all.at(mean == 0 ? 1 : 0);
      right.at(mean == 0 ? 1 : 0) += (guess == 0) == (mean == 0) ? 1 : 0;
      error += std::abs(guess - mean);
    }
  }
  return {right[1] / all[1], right[0] / all[0], spearman(guessed, real), error / (all[0] + all[1])};
}

}  // namespace hiclens
