#pragma once

#include <memory>
#include <vector>

#include "analysis/cell_profile.hpp"

namespace hiclens {

/// How readily each bin of a map yields contacts, whatever its fold: its restriction sites,
/// mappability and copy number, and what this library happened to lose. A pixel is the closeness of
/// its two bins times the visibility of each. A weight is one over a visibility.
class Visibility {
 public:
  /// Weights even out each bin's contacts nearer than this many bins.
  static constexpr BinCount near_distance = 32;
  /// Counts are noisy, so a bin with few of them is corrected only a little. A prediction is smooth.
  enum class Of : std::uint8_t { counts, prediction };

  /// `raw` describes the counts, also of a prediction. Bins with 0 in `mask`, if there is one, get no weight.
  Visibility(const CellProfile& raw, Of kind, std::span<const std::uint8_t> mask = {});

  /// With no weight for any bin outside `region`.
  [[nodiscard]] Visibility within(BinRange region) const;

  /// 0 in gaps, and for bins that have next to none of the contacts that they should.
  [[nodiscard]] const std::vector<std::uint8_t>& usable() const { return usable_; }
  /// Each bin's contact ends over its chromosome's mean, drawn towards 1 where they are few. 0 if not usable.
  [[nodiscard]] const std::vector<float>& coverage() const { return coverage_; }
  /// A chromosome's mean contact ends in a usable bin.
  [[nodiscard]] double depth(int chromosome) const { return chromosomes_[chromosome].depth; }

  /// For `rows` of one chromosome; NaN where a bin is not usable. Only the pixels around those rows are
  /// read, and a bin's weight does not depend on which rows are asked for.
  [[nodiscard]] std::vector<double> weights(const ContactMap& values, BinRange rows, const Job& job) const;
  /// The same for a whole chromosome of a few thousand bins, from its contacts at all distances.
  [[nodiscard]] std::vector<double> weights_at_all_distances(const ContactMap& values, int chromosome,
                                                             const Job& job) const;

  [[nodiscard]] std::size_t bytes() const { return usable_.size() * (1 + sizeof(float)); }

 private:
  struct ChromosomeScale {
    /// The mean pixel at each distance below `near_distance`. Empty without contacts.
    std::vector<double> decay;
    double depth = 0;
  };

  void describe_chromosome(const CellProfile& raw, int chromosome);
  [[nodiscard]] std::vector<double> fit(const ContactMap& values, BinRange bins,
                                        std::span<const double> decay, const Job& job) const;

  Of kind_;
  /// Values that are no counts and no prediction have been balanced by another program.
  bool is_balanced_already_;
  std::vector<std::uint8_t> usable_;
  std::vector<float> coverage_;
  std::vector<ChromosomeScale> chromosomes_;
};

using VisibilityPtr = std::shared_ptr<const Visibility>;

/// Each pixel times the weights of its two bins, which are worked out when they are first needed.
[[nodiscard]] MapPtr corrected_for_visibility(MapPtr values, VisibilityPtr visibility);

}  // namespace hiclens
