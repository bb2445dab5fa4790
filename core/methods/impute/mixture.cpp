#include "methods/impute/mixture.hpp"

#include <numeric>

#include "contacts/sampling.hpp"
#include "methods/impute/population.hpp"
#include "methods/smoothing/gaussian.hpp"

namespace hiclens {
namespace {

/// Bins.
constexpr double narrow_sigma = 1;
constexpr double wide_sigma = 3;

/// The weights are fitted on this many cells, in this many rows of each, with this share of contacts hidden.
constexpr std::size_t fitted_cells = 24;
constexpr BinCount fitted_rows = 768;
constexpr double hidden_share = 0.2;
constexpr int fitting_rounds = 200;

/// The raw map, the two smoothings and the other cells' sum.
constexpr std::size_t part_count = 4;
using Parts = std::array<double, part_count>;

/// A hidden pixel, and what each part expects there.
struct HiddenPixel {
  double count = 0;
  Parts expected{};
};

/// By expectation maximisation: each hidden contact is shared out among the parts that could have given it.
Parts fitted_weights(const std::vector<HiddenPixel>& pixels) {
  Parts weights;
  weights.fill(1.0 / part_count);
  for (int round = 0; round < fitting_rounds; ++round) {
    Parts shares{};
    for (const HiddenPixel& pixel : pixels) {
      const double expected = std::inner_product(weights.begin(), weights.end(), pixel.expected.begin(), 0.0);
      for (std::size_t part = 0; part < part_count && expected > 0; ++part)
        shares[part] += pixel.count * weights[part] * pixel.expected[part] / expected;
    }
    const double total = std::reduce(shares.begin(), shares.end());
    if (total <= 0) break;
    std::ranges::transform(shares, weights.begin(), [total](double share) { return share / total; });
  }
  return weights;
}

class MixtureFit final : public Fit {
 public:
  MixtureFit(const MethodSettings& settings, const Job& job)
      : narrow_(gaussian_method().prepare({.parameters = {{"sigma", narrow_sigma}}}, job)),
        wide_(gaussian_method().prepare({.parameters = {{"sigma", wide_sigma}}}, job)),
        population_(settings.cells, settings.reach + context_distances, job.part(0, 0.8)) {
    const std::vector<std::size_t> cells = population_.varied_cells(fitted_cells);
    std::vector<HiddenPixel> hidden;
    job.part(0.8, 1).pipeline(
        cells.size(),
        [&](std::size_t at) { return try_on(cells[at], settings.reach, settings.seed, job.alone()); },
        [&](const std::vector<HiddenPixel>& some) { hidden.insert(hidden.end(), some.begin(), some.end()); });
    weights_ = fitted_weights(hidden);
  }

  [[nodiscard]] Band predict(const CellProfile& cell, BinRange rows, BinCount reach,
                             const Job& job) const override {
    Band mixed(rows, {1, reach});
    for (std::size_t at = 0; const Band& part : parts_of(cell, *cell.map, 1, rows, reach, job)) {
      const auto weight = static_cast<float>(weights_.at(at++));
      std::ranges::transform(part.values(), mixed.values(), mixed.values().begin(),
                             [weight](float value, float sum) { return sum + (weight * value); });
    }
    return mixed;
  }

 private:
  /// Each at the depth of `cell`, which holds `seen_share` of the contacts of `whole`.
  [[nodiscard]] std::array<Band, part_count> parts_of(const CellProfile& cell, const ContactMap& whole,
                                                      double seen_share, BinRange rows, BinCount reach,
                                                      const Job& job) const {
    const Bins& bins = cell.map->bins();
    const int chromosome = bins.chromosome_of(rows.begin);
    const BinRange distances{1, reach};
    Band others = population_.all(bins, rows, distances, chromosome, job)->counts;
    const Band own = read_band(whole, bins.of(chromosome), rows, distances, job);
    const std::vector<float> own_share = population_.own_share(cell.number);
    for (Bin row = rows.begin; row < rows.end; ++row) {
      for (BinCount distance = 1; distance < reach; ++distance) {
        const float share = own_share[distance];
        const auto to_own_depth = static_cast<float>(seen_share) * share / std::max(1 - share, 1e-3F);
        others.at(row, distance) =
            std::max(others.at(row, distance) - own.at(row, distance), 0.0F) * to_own_depth;
      }
    }
    return {read_band(*cell.map, bins.of(chromosome), rows, distances, job),
            narrow_->predict(cell, rows, reach, job), wide_->predict(cell, rows, reach, job),
            std::move(others)};
  }

  [[nodiscard]] std::vector<HiddenPixel> try_on(std::size_t number, BinCount reach, std::uint64_t seed,
                                                const Job& job) const {
    const auto whole = in_memory(population_.cells().map(number), job);
    if (!has_whole_counts(whole->pixels())) return {};
    Random random = random_stream(seed, number);
    const MapSplit split = split_by_fraction(*whole, 1 - hidden_share, random);
    CellProfile cell = profile_cell(split.kept, reach + context_distances, job);
    cell.number = number;
    const Bin busy = whole->pixels()[uniform_below(random, std::ssize(whole->pixels()))].row;
    const int chromosome = whole->bins().chromosome_of(busy);
    if (cell.chromosomes[chromosome].expected.empty()) return {};
    const BinRange own = whole->bins().of(chromosome);
    const BinRange rows =
        own.within(BinRange{0, fitted_rows}.shifted(busy - ((busy - own.begin) % fitted_rows)));
    reach = std::min(reach, own.size());
    const auto parts = parts_of(cell, *whole, 1 - hidden_share, rows, reach, job);
    std::vector<HiddenPixel> hidden;
    for (const Pixel& pixel : split.rest->fetch(rows, own, job)) {
      // Beside the diagonal a deep cell's own count says all, and would outvote the rest of the map.
      if (pixel.distance() < 2 || pixel.distance() >= reach) continue;
      std::ranges::transform(parts, hidden.emplace_back(pixel.value).expected.begin(),
                             [&](const Band& part) { return part.at(pixel.row, pixel.distance()); });
    }
    return hidden;
  }

  FitPtr narrow_;
  FitPtr wide_;
  Population population_;
  Parts weights_{};
};

}  // namespace

Method mixture_method() {
  return {
      .name = "mixture",
      .label = "Mixture",
      .summary =
          "A weighted mean of the raw map, two smoothings of it and the sum of the other cells. It is the "
          "simple baseline that a method over many cells has to beat.",
      .origin = Method::Origin::baseline,
      .many_cells = true,
      .uses_seed = true,
      .prepare = [](const MethodSettings& settings, const Job& job) -> FitPtr {
        return std::make_shared<MixtureFit>(settings, job);
      }};
}

}  // namespace hiclens
