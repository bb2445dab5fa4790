// How well the insulation of a prediction agrees with other evidence, once coverage is taken out of it.
#pragma once

#include "contacts/contact_map.hpp"
#include "genome/annotation.hpp"

namespace hiclens {

/// For each bin, its corrected diamond's mean over its chromosome's mean. Unlike the logarithm, that is
/// defined without contacts. `values` are `counts` or were made from them.
[[nodiscard]] std::vector<double> relative_insulation(const MapPtr& counts, const MapPtr& values,
                                                      const Job& job);

/// For each bin of `parts` in turn, whether the middle of one of `boundaries` lies in it.
[[nodiscard]] std::vector<bool> bins_with_boundary(const Annotation& boundaries, const Bins& bins,
                                                   std::span<const BinRange> parts);

/// The chance that insulation is lower at a boundary than at a bin over two bins from any. 0.5 is chance.
[[nodiscard]] double boundary_auc(std::span<const double> insulation, const std::vector<bool>& is_boundary);

}  // namespace hiclens
