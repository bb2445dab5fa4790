#include "methods/neural/tile_method.hpp"

#include <algorithm>
#include <format>
#include <mutex>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "methods/neural/backend.hpp"

namespace hiclens {
namespace {

/// Bins that neighbouring tiles share. Across them one fades into the other, so no seam shows.
constexpr Bin overlap = 8;
constexpr BinCount stride = tile_side - overlap;

struct Corner {
  Bin row;
  Bin column;
};

float fade(Bin at) {
  const float along = std::min((static_cast<float>(std::min(at, tile_side - 1 - at)) + 0.5F) / overlap, 1.0F);
  return along * along * (3 - (2 * along));
}

/// The tiles on and above the diagonal that hold usable pixels within the reach.
std::vector<Corner> corners_of(const CellProfile& cell, BinRange bins, BinCount reach) {
  const auto is_used = [&](Bin first) {
    return std::ranges::count(std::span(cell.usable).subspan(first, std::min(tile_side, bins.end - first)),
                              1) > 0;
  };
  std::vector<Corner> corners;
  for (Bin row = bins.begin; row < bins.end; row += stride) {
    // A tile that would reach only the faded rim of its last diagonals is left out.
    for (Bin column = row; is_used(row) && column < bins.end && column - row - stride + 1 < reach;
         column += stride) {
      if (is_used(column)) corners.push_back({row, column});
    }
  }
  return corners;
}

/// Tiles put back at their true places. What falls below the diagonal is averaged with its mirror image.
class Mosaic {
 public:
  Mosaic(BinRange bins, BinCount reach) : sum_(bins, {1, reach}), weight_(bins, {1, reach}) {}

  void add(Corner corner, const Tile& tile) {
    for (Bin y = 0; y < tile_side; ++y) {
      for (Bin x = 0; x < tile_side; ++x) {
        const Bin row = std::min(corner.row + y, corner.column + x);
        const BinCount distance = std::abs(corner.column + x - corner.row - y);
        if (!sum_.rows().contains(row) || !sum_.distances().contains(distance)) continue;
        sum_.at(row, distance) += fade(y) * fade(x) * tile[(y * tile_side) + x];
        weight_.at(row, distance) += fade(y) * fade(x);
      }
    }
  }

  [[nodiscard]] Band mean() && {
    std::ranges::transform(sum_.values(), weight_.values(), sum_.values().begin(),
                           [](float sum, float weight) { return weight > 0 ? sum / weight : 0; });
    return std::move(sum_);
  }

 private:
  Band sum_;
  Band weight_;
};

class TileFit final : public Fit {
 public:
  TileFit(const MethodSettings& settings, const Job& job)
      : network_(neural_backend(), settings.model, settings.hardware, job),
        percentile_(settings.parameters.at("percentile")),
        of_empty_(run(std::array<Tile, 1>{}, job).front()) {}

  [[nodiscard]] Scope scope() const override { return Scope::chromosome; }
  [[nodiscard]] std::string device() const override { return network_.device(); }

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange rows, BinCount reach,
                             const Job& job) const override {
    const ScaledChromosome chromosome(*cell.map, rows, percentile_, job);
    Mosaic mosaic(rows, reach);
    std::vector<Corner> filled;
    for (const Corner corner : corners_of(cell, rows, reach)) {
      if (is_empty(chromosome.tile(corner.row, corner.column))) {
        mosaic.add(corner, of_empty_);
      } else {
        filled.push_back(corner);
      }
    }
    const std::size_t at_once = tiles_per_run(job);
    auto next = filled.begin();
    job.pipeline((filled.size() + at_once - 1) / at_once,
                 [&](std::size_t part) {
                   std::vector<Tile> inputs;
                   for (std::size_t at = part * at_once; at < std::min((part + 1) * at_once, filled.size());
                        ++at) {
                     inputs.push_back(chromosome.tile(filled[at].row, filled[at].column));
                   }
                   return run(inputs, job);
                 },
                 [&](const std::vector<Tile>& outputs) {
                   for (const Tile& output : outputs) mosaic.add(*next++, output);
                 });
    return std::move(mosaic).mean();
  }

  [[nodiscard]] std::optional<double> seconds_for(const CellProfile& cell, BinCount reach,
                                                  const Job& job) const override {
    double tiles = 0;
    for (int at = 0; at < cell.map->bins().genome().size(); ++at) {
      const ScaledChromosome chromosome(*cell.map, cell.map->bins().of(at), percentile_, job);
      for (const auto [row, column] : corners_of(cell, chromosome.bins(), reach))
        tiles += is_empty(chromosome.tile(row, column)) ? 0 : 1;
    }
    const std::scoped_lock lock(mutex_);
    // The first run of a size also compiles its kernels.
    for (int trial = 0; seconds_per_tile_ == 0; ++trial) {
      const std::vector<Tile> inputs(tiles_per_run(job));
      const Stopwatch watch;
      std::ignore = run(inputs, job);
      if (trial > 0 || watch.seconds() > 0.3)
        seconds_per_tile_ = watch.seconds() / static_cast<double>(inputs.size());
    }
    return tiles * seconds_per_tile_;
  }

 private:
  [[nodiscard]] std::size_t tiles_per_run(const Job& job) const {
    return network_.use(job, [](const Network& network) { return network.tiles_per_run(); });
  }

  [[nodiscard]] std::vector<Tile> run(std::span<const Tile> inputs, const Job& job) const {
    return network_.use(job, [&](const Network& network) { return network.run(inputs, job); });
  }

  PlacedNetwork network_;
  double percentile_;
  /// Every empty tile has the same answer.
  Tile of_empty_;
  mutable std::mutex mutex_;
  mutable double seconds_per_tile_ = 0;
};

FitPtr prepare(const MethodSettings& settings, const Job& job) {
  const auto architecture = recognise(*settings.model);
  if (!architecture || name_of(architecture->net) != settings.model->method) {
    throw UserError(std::format("The model's tensors are not those of {}.", settings.model->method));
  }
  return std::make_shared<TileFit>(settings, job);
}

}  // namespace

Method tile_method(Net net) {
  using Discriminator = Trainer::Discriminator;
  struct Facts {
    const char* label;
    const char* summary;
    double cost;
    Discriminator discriminator;
  };
  // In the order of Net.
  static constexpr std::array<Facts, 5> all{
      {{"ScHiCEDRN",
        "The deep residual network of Wang, Guo and Cheng (2023). The shipped model is reduced: 32 channels, "
        "not 256.",
        100, Discriminator::optional},
       {"DeepHiC", "The adversarial network of Hong et al. (2020), retrained on single cells.", 140,
        Discriminator::usual},
       {"HiCSR",
        "The adversarial network of Dimmick et al. (2020), retrained on single cells. The slowest of the "
        "shipped ones.",
        200, Discriminator::usual},
       {"HiCPlus", "The three-layer network of Zhang et al. (2018), retrained on single cells.", 4,
        Discriminator::none},
       {"LoopEnhance",
        "The U-Net that Wang, Guo and Cheng (2023) call LoopEnhance, retrained on single cells.", 80,
        Discriminator::none}}};
  const Facts& facts = all.at(static_cast<std::size_t>(net));
  const auto untrained = [net](Architecture architecture, std::uint64_t seed) {
    architecture.net = net;
    return untrained_generator(architecture, seed);
  };
  const auto check = [label = std::string(facts.label)](const Model& model) {
    if (!recognise(model)) throw UserError("The model's weights are not those of " + label + ".");
  };
  return {.name = name_of(net),
          .label = facts.label,
          .summary = facts.summary,
          .parameters = {{"percentile", "Clip at percentile",
                          "Each chromosome is clipped at this percentile and divided by it. The authors' fly "
                          "models need 99.9.",
                          usual_percentile, 90, 100}},
          .origin = Method::Origin::published,
          .cost = facts.cost,
          .model = name_of(net),
          .trainer = Trainer{.target = Trainer::Target::undone_thinning,
                             .discriminator = facts.discriminator,
                             .vgg_depth = vgg_depth(net),
                             .has_architecture = net == Net::schicedrn,
                             .untrained = untrained,
                             .check = check},
          .null_method = name_of(net),
          .depends_on_region = true,
          .uses_device = true,
          .prepare = prepare};
}

}  // namespace hiclens
