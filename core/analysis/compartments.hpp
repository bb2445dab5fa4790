#pragma once

#include "contacts/contact_map.hpp"

namespace hiclens {

/// The matrix is held whole, so chromosomes must be cut no finer than this.
inline constexpr BinCount most_compartment_bins = 2500;

/// How a pixel is set against the mean at its distance.
enum class Enrichment : std::uint8_t {
  /// Observed over expected, as cooltools has it. Where little is expected, a lone contact outweighs all
  /// else.
  ratio,
  /// The root of observed less its mean, in which counting noise is about the same at every distance.
  roots
};

/// The leading eigenvector of one chromosome of a corrected map; NaN for empty bins. Its sign is
/// arbitrary. Two bins' values multiply to about their observed over expected, less 1. `guide` is high in A,
/// and may be empty. With it, the first three eigenvectors are blended to follow it; those of ratios only if
/// the first is not the best.
[[nodiscard]] std::vector<double> compartment_eigenvector(const ContactMap& map, BinRange chromosome,
                                                          Enrichment enrichment,
                                                          std::span<const double> guide, const Job& job);

/// For each bin, its contacts within about 1 Mb over those from 2 to 20 Mb, or likewise in a smaller genome.
/// That is higher in the A compartment, so it tells A from B where nothing is known of the sequence.
[[nodiscard]] std::vector<double> near_contact_ratio(const ContactMap& raw, BinRange chromosome,
                                                     const Job& job);

/// Of the pixels beyond the ignored diagonals between bins that have contacts, how many have one.
struct Filling {
  double filled = 0;
  double pixels = 0;

  [[nodiscard]] double share() const { return pixels > 0 ? filled / pixels : 0; }
};
[[nodiscard]] Filling filling_of(const ContactMap& raw, BinRange chromosome, const Job& job);

/// The single-cell A/B score: for each bin, the mean of `gc` over the cis bins that it touches.
/// NaN for a bin without such contacts.
[[nodiscard]] std::vector<double> ab_score(const ContactMap& map, BinRange chromosome,
                                           std::span<const double> gc, const Job& job);

}  // namespace hiclens
