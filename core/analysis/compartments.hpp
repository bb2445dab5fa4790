#pragma once

#include "contacts/contact_map.hpp"

namespace hiclens {

/// The matrix is held whole, so chromosomes must be cut no finer than this.
inline constexpr Bin most_compartment_bins = 2500;

/// The leading eigenvector of one chromosome's observed over expected, as cooltools computes it;
/// NaN for empty bins. It is signed to agree with `gc`, or arbitrarily if that is empty.
[[nodiscard]] std::vector<double> compartment_eigenvector(const ContactMap& map, BinRange chromosome,
                                                          std::span<const double> gc, const Job& job);

/// The single-cell A/B score: for each bin, the mean of `gc` over the cis bins that it touches.
/// NaN for a bin without such contacts.
[[nodiscard]] std::vector<double> ab_score(const ContactMap& map, BinRange chromosome,
                                           std::span<const double> gc, const Job& job);

}  // namespace hiclens
