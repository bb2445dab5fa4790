#pragma once

#include "base/cache.hpp"
#include "enhance/method.hpp"

namespace hiclens {

inline constexpr Bin default_reach = 128;
inline constexpr Bp whole_chromosomes_from = 500'000;
inline constexpr Bin max_reach = 2048;

/// How many diagonals, counting the main one, lie within a method's reach: those nearer than
/// `max_distance`, or by default 128, or whole chromosomes at 500 kb and coarser.
[[nodiscard]] Bin reach_in_bins(const Bins& bins, Bp max_distance);

/// A cell seen through a method, computed for whatever part is read. The main diagonal, contacts
/// beyond the reach and trans contacts are carried over unchanged.
class EnhancedMap final : public ContactMap {
 public:
  /// `max_distance` = 0 is the default reach. Up to `cache_bytes` of predictions are kept for the
  /// next read.
  EnhancedMap(const MapPtr& raw, FitPtr fit, Bp max_distance, const Job& job, std::size_t cache_bytes = 0);

  [[nodiscard]] const CellProfile& profile() const { return profile_; }
  [[nodiscard]] Bin reach() const { return reach_; }

  [[nodiscard]] Bin block_rows() const override;
  [[nodiscard]] std::size_t bytes() const override;

 private:
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override;
  /// Null where nothing is predicted.
  [[nodiscard]] std::shared_ptr<const Band> predict(BinRange rows, const Job& job) const;

  FitPtr fit_;
  Bin reach_;
  CellProfile profile_;
  std::size_t cache_bytes_;
  mutable Cache<Bin, Band> cache_;
};

}  // namespace hiclens
