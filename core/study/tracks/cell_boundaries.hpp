#pragma once

#include "study/maps/enhancer.hpp"

namespace hiclens {

enum class Call : std::uint8_t { too_few_contacts, none, boundary };

/// One cell of a group on one chromosome, bin by bin.
struct CellBoundaries {
  std::vector<double> insulation;
  /// A boundary counts for the bins on either side of it too. A bin is judged only if at least
  /// four raw contacts cross the points one window to its left and right.
  std::vector<Call> calls;
};

/// `enhancer` may be null. A cell that lacks the chromosome has too few contacts throughout.
[[nodiscard]] CellBoundaries cell_boundaries(const MapPtr& raw, const SourceInfo& cell,
                                             const std::shared_ptr<const Enhancer>& enhancer,
                                             const Chromosome& chromosome, Bin window, const Job& job);

}  // namespace hiclens
