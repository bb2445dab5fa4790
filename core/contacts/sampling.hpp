#pragma once

// Random thinning and shuffling. All of it needs whole counts.

#include "base/random.hpp"
#include "contacts/contact_map.hpp"

namespace hiclens {

struct MapSplit {
  SparseMapPtr kept;
  SparseMapPtr rest;
};

[[nodiscard]] bool has_whole_counts(std::span<const Pixel> pixels);

/// Keeps each contact with chance `fraction`.
[[nodiscard]] MapSplit split_by_fraction(const SparseMap& map, double fraction, Random& random);

/// Keeps exactly `depth` off-diagonal contacts, or all if there are fewer, and the same share of
/// those on the diagonal.
[[nodiscard]] MapSplit split_to_depth(const SparseMap& map, double depth, Random& random);

/// Moves each cis contact of `chromosome` to a random place on its own diagonal, which keeps the
/// distance decay and destroys all structure. No contact lands on a bin whose `usable` entry is 0;
/// an empty `usable` allows every bin.
[[nodiscard]] Pixels shuffled_along_diagonals(std::span<const Pixel> pixels, BinRange chromosome,
                                              std::span<const std::uint8_t> usable, Random& random,
                                              const Job& job);

/// The same for a stretch of a few thousand bins, with each place's chance in proportion to the `coverage` of
/// its two bins. That has an entry for each bin of `stretch`.
[[nodiscard]] Pixels shuffled_by_coverage(std::span<const Pixel> pixels, BinRange stretch,
                                          std::span<const float> coverage, Random& random, const Job& job);

/// The whole map shuffled evenly, without its trans contacts.
[[nodiscard]] SparseMapPtr shuffled_along_diagonals(const ContactMap& map, Random& random, const Job& job);

}  // namespace hiclens
