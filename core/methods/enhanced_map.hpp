#pragma once

#include <memory>
#include <optional>

#include "base/cache.hpp"
#include "methods/method.hpp"

namespace hiclens {

inline constexpr BinCount default_reach = 128;
inline constexpr Bp whole_chromosomes_from = 500'000;
inline constexpr BinCount max_reach = 2048;

/// How many diagonals, counting the main one, lie within a method's reach: those nearer than
/// `max_distance`, or by default 128, or whole chromosomes at 500 kb and coarser.
[[nodiscard]] BinCount reach_in_bins(const Bins& bins, Bp max_distance);

struct EnhancedPart {
  /// Up to this many bytes of predictions are kept for the next read.
  std::size_t cache_bytes = 0;
  /// Bins outside it count as gaps.
  BinRange region{0, max_bins};
  /// Which cell of the fit's cohort it is.
  std::size_t number = 0;
};

/// A cell seen through a method, computed for whatever part is read. The main diagonal, contacts
/// beyond the reach and, unless the method covers them, trans contacts are carried over unchanged.
class EnhancedMap final : public ContactMap {
 public:
  /// `max_distance` = 0 is the default reach.
  EnhancedMap(const MapPtr& raw, FitPtr fit, Bp max_distance, const Job& job, const EnhancedPart& part = {});

  [[nodiscard]] const CellProfile& profile() const { return profile_; }
  [[nodiscard]] const Fit& fit() const { return *fit_; }
  [[nodiscard]] BinCount reach() const { return reach_; }
  [[nodiscard]] BinCount block_rows() const override { return block_rows_; }
  [[nodiscard]] std::size_t bytes() const override;

  /// Computes, with progress, what reading `rows` would compute without any.
  void prepare(BinRange rows, const Job& job) const;

  /// Observed zeros that may be structural, with the chance of that; a method with a plain rule gives 1.
  /// If the calls are reliable, those with a chance of a half or more are zero in the map.
  [[nodiscard]] Pixels structural_zeros(BinRange rows, BinRange columns, const Job& job) const;
  [[nodiscard]] bool calls_are_reliable() const { return reliable_; }

 private:
  struct Block {
    Band values;
    std::optional<Band> structural;

    [[nodiscard]] std::size_t bytes() const { return values.bytes() * (structural ? 2 : 1); }
  };

  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override;
  /// The chromosome of `row` or, for a method that covers trans, the genome.
  [[nodiscard]] BinRange span_of(Bin row) const;
  /// Null where nothing is predicted.
  [[nodiscard]] std::shared_ptr<const Block> predict(BinRange rows, const Job& job) const;
  [[nodiscard]] Block compute(BinRange rows, const Job& job) const;
  void call_zeros(Block& block, const Job& job) const;

  FitPtr fit_;
  BinCount reach_;
  Bin block_rows_;
  CellProfile profile_;
  bool reliable_ = false;
  std::size_t cache_bytes_;
  mutable Cache<Bin, Block> cache_;
};

/// `structural_zeros` as a map.
[[nodiscard]] MapPtr structural_zero_map(std::shared_ptr<const EnhancedMap> map);

}  // namespace hiclens
