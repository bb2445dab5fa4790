#pragma once

// The simulator of Han, Xie and Lin (2021): Poisson counts whose mean falls with 3D distance, with
// covariates and structural zeros. Each locus is one bin.

#include <cstdint>
#include <memory>
#include <vector>

#include "base/random.hpp"
#include "structure/structure.hpp"

namespace hiclens {

struct PoissonType {
  static constexpr std::size_t most_loci = 5000;

  std::vector<Point> coordinates;
  /// The log of the mean at distance 1, and the power of the three covariates.
  double intercept = 5.6;
  double covariates = 0.9;
  /// Above zero, the means are scaled to sum to this before any is zeroed.
  double depth = 0;
};

/// The article's helix of type 0, 1 or 2.
[[nodiscard]] PoissonType helix_type(int type, int loci = 61);
/// Its settings for K562 structure 0, 1 or 2, on the given coordinates.
[[nodiscard]] PoissonType k562_type(int type, std::vector<Point> coordinates);

class PoissonCells {
 public:
  /// `bins` has a bin for each locus. The covariates and the places of the zeros are drawn here.
  PoissonCells(const PoissonType& type, Bins bins, std::uint64_t seed);

  /// The means before any is zeroed, for each pair of loci in row order.
  [[nodiscard]] const Pixels& means() const { return means_; }
  [[nodiscard]] SparseMapPtr truth(std::uint64_t cell) const;
  [[nodiscard]] SparseMapPtr counts(std::uint64_t cell) const;
  /// The sum of that many further cells.
  [[nodiscard]] SparseMapPtr bulk(int cells) const;

 private:
  /// Calls `visit(pixel)` with each mean that is not zero in that cell.
  template <typename Visit>
  void for_each_mean(std::uint64_t cell, Visit visit) const;

  Bins bins_;
  std::uint64_t seed_;
  Pixels means_;
  /// For each mean, the halves of the cells in which it is zero: 0, 1 or 2.
  std::vector<std::uint8_t> zero_halves_;
};

/// One chromosome of that many loci: of 1 Mb, or above 2,000 loci of 400 kb.
[[nodiscard]] Bins poisson_bins(std::size_t loci);

}  // namespace hiclens
