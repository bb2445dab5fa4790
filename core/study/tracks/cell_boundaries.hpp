#pragma once

#include "study/maps/enhancer.hpp"

namespace hiclens {

enum class Call : std::uint8_t { too_few_contacts, none, boundary };

/// Raw contacts that must cross the points one window to a bin's left and right for it to be judged.
inline constexpr double least_flanking_contacts = 4;

/// One cell of a group on one chromosome, bin by bin.
struct CellBoundaries {
  std::vector<double> insulation;
  /// A boundary counts for the bins on either side of it too.
  std::vector<Call> calls;
};

/// `enhancer` may be null. A cell that lacks the chromosome has too few contacts throughout.
[[nodiscard]] CellBoundaries cell_boundaries(const MapPtr& raw, const SourceInfo& cell,
                                             const std::shared_ptr<const Enhancer>& enhancer,
                                             const Chromosome& chromosome, BinCount window,
                                             std::uint64_t seed, const Job& job);

}  // namespace hiclens
