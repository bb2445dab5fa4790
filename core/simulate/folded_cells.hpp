#pragma once

#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "structure/structure.hpp"

namespace hiclens {

struct FoldedCellsPlan {
  std::vector<Chromosome> chromosomes{{"chr1", 32'000'000}, {"chr2", 24'000'000}, {"chr3", 16'000'000}};
  Bp bead_size = 40'000;
  int types = 3;
  int contacts = 15'000;
  /// With 2, half of the contacts' ends tell their homologue.
  int ploidy = 1;
  std::uint64_t seed = 0;
};

struct FoldedCell {
  Contacts contacts;
  Structure structure;
};

/// Cells whose chromosomes are folded polymers with domains and two compartments, and whose
/// contacts are drawn from beads that touch, with 1% of noise. Types differ in both.
class FoldedCells {
 public:
  explicit FoldedCells(FoldedCellsPlan plan);

  [[nodiscard]] const Bins& bins() const { return bins_; }
  /// The first bins of a type's domains. Each cell has about nine in ten of them.
  [[nodiscard]] std::vector<Bin> boundaries(int type) const;
  [[nodiscard]] FoldedCell cell(int type, std::uint64_t number, const Job& job) const;

 private:
  struct Domain {
    BinRange bins;
    bool active;
  };

  FoldedCellsPlan plan_;
  Bins bins_;
  std::vector<std::vector<Domain>> types_;
};

}  // namespace hiclens
