#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "io/cells/catalog.hpp"
#include "methods/neural/trainer.hpp"

namespace hiclens {

struct TrainingSet {
  std::vector<CellEntry> cells;
  /// Its share of the examples, relative to the other sets.
  double weight = 1;
};

/// What is kept out of training to choose the best checkpoint. By cell it is one in twelve, up to
/// four of each set, or by chromosome if no set has that many. By chromosome it is Wang et al.'s 4,
/// 14, 18 and 20, or else the last chromosome, or the last fifth of the only one.
enum class Split : std::uint8_t { by_cell, by_chromosome };

/// One tile of a validation cell: thinned, through the network, and whole.
using TrainingPreview = std::array<Tile, 3>;

/// Cells in memory, split into what is learned from and what is validated on.
class TrainingData {
 public:
  /// A `resolution` of zero is each cell's own or, for exact positions, 40 kb for a published
  /// network and 2 kb for Lens, which draws multiples of it.
  TrainingData(const std::vector<TrainingSet>& sets, const std::string& method, Bp resolution, Split split,
               const TrainingPlan& plan, const Job& job);

  [[nodiscard]] const std::vector<DataSet>& sets() const { return sets_; }
  /// "12 cells", "chr4, chr14".
  [[nodiscard]] const std::string& validated_on() const { return validated_on_; }

  /// Higher is better: strict held-out bits for Lens, and PSNR for the others. Wang et al.'s SSIM is highest
  /// for a network that has learned nothing but an empty background.
  [[nodiscard]] std::pair<double, TrainingPreview> validate(const Model& model, Hardware hardware,
                                                            const Job& job) const;

 private:
  struct Validation {
    SparseMapPtr seen;
    SparseMapPtr hidden;
    SparseMapPtr whole;
  };

  void hold_out_cells(DataSet& set, Random& random);
  void hold_out_chromosomes(DataSet& set, Random& random);
  void add_validation(const SparseMapPtr& cell, Random& random);
  [[nodiscard]] std::pair<double, TrainingPreview> validate_lens(const Model& model, Hardware hardware,
                                                                 const Job& job) const;
  [[nodiscard]] std::pair<double, TrainingPreview> validate_tiles(const Model& model, Hardware hardware,
                                                                  const Job& job) const;

  bool for_lens_;
  std::vector<double> ratios_;
  std::vector<DataSet> sets_;
  std::vector<Validation> validation_;
  std::string validated_on_;
};

}  // namespace hiclens
