#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "structure/structure.hpp"

namespace hiclens {

/// A cell's contacts, ready to be folded at one resolution.
class Polymer {
 public:
  /// Fewer pairs of beads in contact than this for each bead do not settle a fold.
  static constexpr double least_links_per_bead = 0.4;
  static constexpr double least_links = 30;

  /// `copies` has 1 or 2 for each chromosome; where it is 2 the contacts' homologues count. Chromosomes
  /// with hardly any contacts get no chain.
  Polymer(Contacts contacts, const Genome& genome, std::span<const int> copies, Bp resolution);

  /// Whether the contacts can settle a fold at this resolution.
  [[nodiscard]] bool is_determined() const;
  /// Chains that have next to no contacts with any other, so that their places say nothing.
  [[nodiscard]] std::vector<std::string> loose_chains() const;
  [[nodiscard]] const std::vector<Chain>& chains() const { return chains_; }
  [[nodiscard]] const std::vector<std::string>& left_out() const { return left_out_; }

  struct Fold {
    /// Without the beads of assembly gaps.
    Structure structure;
    /// Contacts whose homologues are known, and of those the ones that the fold leaves far apart.
    double used = 0;
    double violated = 0;
  };
  /// From coarse beads to fine, on the calling thread.
  [[nodiscard]] Fold fold(Random& random, const StructurePreview& preview, const Job& job) const;

 private:
  class Level;

  /// A chain's bins at the finest resolution, and which of them are not in gaps.
  struct Extent {
    BinRange bins;
    std::vector<std::uint8_t> usable;
  };

  Contacts contacts_;
  Bp resolution_;
  std::vector<Chain> chains_;
  std::vector<Extent> extents_;
  /// For each chromosome its first chain and their number.
  std::vector<BinRange> chains_of_;
  std::vector<std::string> left_out_;
};

}  // namespace hiclens
