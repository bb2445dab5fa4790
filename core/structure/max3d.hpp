#pragma once

#include <cstdint>

#include "base/random.hpp"
#include "numerics/lbfgs.hpp"
#include "structure/structure.hpp"

namespace hiclens {

/// 3DMax (Oluwadare, Zhang and Cheng 2018): distances that fall as a power of the contact frequency,
/// fitted by maximum likelihood. It has no excluded volume, and absent contacts constrain nothing.
class Max3d {
 public:
  static constexpr std::size_t most_pairs = 3'000'000;

  /// Every bin with an off-diagonal pixel above zero becomes a bead.
  Max3d(const Bins& bins, const Pixels& pixels);

  [[nodiscard]] std::size_t beads() const { return layout_.size(); }
  [[nodiscard]] std::size_t pairs() const { return observed_.size(); }

  /// The sum of the squared errors of the distances. The likelihood is greatest where this is least.
  [[nodiscard]] Objective objective(double conversion) const;
  [[nodiscard]] Structure fit(double conversion, Random& random, const Job& job) const;
  /// Spearman's correlation of frequency with distance in the model; -1 is best.
  [[nodiscard]] double correlation(const Structure& model) const;
  /// Of 0.1 to 2, the power whose three models have the best correlation. Each better one is previewed.
  [[nodiscard]] double best_conversion(std::uint64_t seed, const StructurePreview& preview,
                                       const Job& job) const;

 private:
  Structure layout_;
  /// Between beads, divided by their mean.
  Pixels observed_;
  /// The same with neighbouring beads raised to their mean frequency.
  Pixels raised_;
};

}  // namespace hiclens
