#pragma once

#include <array>
#include <memory>
#include <vector>

#include "analysis/cell_profile.hpp"
#include "analysis/embedding.hpp"
#include "base/cache.hpp"

namespace hiclens {

/// Some cells' summed contacts in a window of the band, and what was expected of them beforehand.
struct Evidence {
  Band counts;
  Band expected;
};

/// What the cells of a cohort tell about each other. Windows are given in a cell's own bins.
class Population {
 public:
  /// `distances`: how many diagonals windows may cover.
  Population(std::shared_ptr<const CellStack> cells, BinCount distances, const Job& job);

  [[nodiscard]] const CellStack& cells() const { return *cells_; }
  /// From 0 to 1: how far a cell's neighbours differ from the cohort as a whole.
  [[nodiscard]] float distinctness(std::size_t cell) const { return distinctness_[cell]; }
  /// Up to `count` cells with contacts that lie far apart in the embedding, so that rare types are among
  /// them.
  [[nodiscard]] std::vector<std::size_t> varied_cells(std::size_t count) const;

  /// All cells, against their distance decay times their bins' coverage.
  [[nodiscard]] std::shared_ptr<const Evidence> all(const Bins& own, BinRange rows, BinRange distances,
                                                    int chromosome, const Job& job) const;
  /// The weighted sum of a cell's neighbours.
  [[nodiscard]] Band neighbours(std::size_t cell, const Bins& own, BinRange rows, BinRange distances,
                                int chromosome, const Job& job) const;
  /// By distance, the share of the cohort's contacts that are the cell's own, and that its neighbours' sum
  /// has.
  [[nodiscard]] std::vector<float> own_share(std::size_t cell) const { return share_of({{cell, 1}}); }
  [[nodiscard]] std::vector<float> neighbours_share(std::size_t cell) const {
    return share_of(neighbours_[cell]);
  }
  /// The cohort's mean pixel at each distance on a chromosome of the cell's.
  [[nodiscard]] const std::vector<float>& decay(const Bins& own, int chromosome) const;

 private:
  using Weighted = std::vector<std::pair<std::size_t, float>>;
  struct Window : Evidence {
    [[nodiscard]] std::size_t bytes() const { return 2 * counts.bytes(); }
  };

  void tally(BinCount distances, const Job& job);
  void find_neighbours(const Job& job);
  [[nodiscard]] std::vector<float> share_of(const Weighted& cells) const;
  [[nodiscard]] Band sum_of(const Weighted& cells, const Bins& own, BinRange rows, BinRange distances,
                            int chromosome, const Job& job) const;

  std::shared_ptr<const CellStack> cells_;
  Embedding embedding_;
  std::vector<Weighted> neighbours_;
  std::vector<float> distinctness_;
  /// Each cell's contacts by distance, and all cells'.
  std::vector<std::vector<float>> totals_;
  std::vector<double> grand_totals_;
  /// Each bin's contacts over its chromosome's mean, and each chromosome's mean pixel by distance.
  std::vector<float> coverage_;
  std::vector<std::vector<float>> decays_;
  mutable Cache<std::array<Bin, 6>, Window> windows_;
};

}  // namespace hiclens
