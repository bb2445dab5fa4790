#include "methods/impute/population.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/distance_decay.hpp"
#include "analysis/gaps.hpp"
#include "numerics/neighbours.hpp"

namespace hiclens {
namespace {

constexpr std::size_t most_neighbours = 20;

/// Bytes for two bands of the whole genome, with their margins. With less, each cell would sum all cells
/// again.
std::size_t room_for_windows(const Bins& bins, BinCount distances) {
  return (std::size_t{128} << 20) + (4 * sizeof(float) * bins.size() * distances);
}

}  // namespace

Population::Population(std::shared_ptr<const CellStack> cells, BinCount distances, const Job& job)
    : cells_(std::move(cells)), windows_(room_for_windows(cells_->bins(), distances)) {
  tally(distances, job.part(0, 0.2));
  find_neighbours(job.part(0.2, 1));
}

void Population::tally(BinCount distances, const Job& job) {
  const Bins& bins = cells_->bins();
  std::vector<Diagonals> diagonals(bins.genome().size());
  for (int at = 0; at < std::ssize(diagonals); ++at)
    diagonals[at].contacts.resize(std::min(distances, bins.of(at).size()));
  coverage_.resize(bins.size());
  grand_totals_.resize(distances);
  job.pipeline(
      cells_->size(), [&](std::size_t cell) { return cells_->map(cell)->fetch(bins.all(), bins.all(), job); },
      [&](const Pixels& pixels) {
        std::vector<float>& totals = totals_.emplace_back(distances);
        int chromosome = 0;
        for (const Pixel& pixel : pixels) {
          while (pixel.row >= bins.of(chromosome).end) ++chromosome;
          if (pixel.distance() == 0 || pixel.distance() >= distances ||
              pixel.column >= bins.of(chromosome).end)
            continue;
          totals[pixel.distance()] += static_cast<float>(pixel.value);
          grand_totals_[pixel.distance()] += pixel.value;
          diagonals[chromosome].contacts[pixel.distance()] += pixel.value;
          for (const Bin end : {pixel.row, pixel.column}) coverage_[end] += static_cast<float>(pixel.value);
        }
      });
  for (int at = 0; at < std::ssize(diagonals); ++at) {
    const std::span coverage = std::span(coverage_).subspan(bins.of(at).begin, bins.of(at).size());
    std::vector<std::uint8_t> usable(coverage.size());
    mark_usable_bins(coverage, usable);
    diagonals[at].pixels = usable_pixels(usable, diagonals[at].contacts.size());
    // A few contacts' worth of doubt keeps a bin that is empty by chance from being ruled out.
    constexpr float doubt = 3;
    const float mean = std::reduce(coverage.begin(), coverage.end()) /
                       std::max(static_cast<float>(std::ranges::count(usable, 1)), 1.0F);
    for (std::size_t bin = 0; bin < coverage.size(); ++bin)
      coverage[bin] = static_cast<float>(usable[bin]) * (coverage[bin] + doubt) / (mean + doubt);
  }
  decays_ = smooth_decay(diagonals, distances);
  for (std::vector<float>& decay : decays_) decay.resize(distances);
}

void Population::find_neighbours(const Job& job) {
  embedding_ = embed_cells(
      cells_->bins(), cells_->size(),
      [this](std::size_t cell, const Job& /*job*/) { return cells_->map(cell); }, job.part(0, 0.9));
  for (const std::vector<Neighbour>& nearest :
       nearest_neighbours(embedding_.directions, most_neighbours, job.part(0.9, 1))) {
    Weighted& own = neighbours_.emplace_back();
    Eigen::RowVectorXd centre = Eigen::RowVectorXd::Zero(embedding_.scores.cols());
    double weights = 1;
    for (const auto [cell, distance] : nearest) {
      // A cell of another type counts for next to nothing, also where a rare type has few cells.
      const double cosine = 1 - (distance * distance / 2);
      if (cosine < 0.2) break;
      const double weight = own.emplace_back(cell, std::pow(cosine, 2)).second;
      weights += weight;
      centre += weight * embedding_.scores.row(cell);
    }
    distinctness_.push_back(static_cast<float>(centre.norm() / weights));
  }
  for (const float largest = std::max(std::ranges::max(distinctness_), 1e-6F); float& value : distinctness_)
    value /= largest;
}

std::vector<std::size_t> Population::varied_cells(std::size_t count) const {
  std::vector<double> nearest(cells_->size());
  for (std::size_t cell = 0; cell < nearest.size(); ++cell)
    nearest[cell] = cells_->depth(cell) > 0 ? 1e9 + distinctness_[cell] : -1;
  std::vector<std::size_t> chosen;
  while (chosen.size() < count && std::ranges::max(nearest) >= 0) {
    const std::size_t next = chosen.emplace_back(std::ranges::max_element(nearest) - nearest.begin());
    for (std::size_t cell = 0; cell < nearest.size(); ++cell)
      nearest[cell] = std::min(nearest[cell], squared_distance(embedding_.directions, cell, next));
    nearest[next] = -1;
  }
  return chosen;
}

std::vector<float> Population::share_of(const Weighted& cells) const {
  // Running sums, so that each distance can be pooled with those within a fifth of it.
  std::vector<double> own(grand_totals_.size() + 1);
  std::vector<double> all(own.size());
  for (std::size_t at = 0; at < grand_totals_.size(); ++at) {
    own[at + 1] = own[at];
    for (const auto& [cell, weight] : cells) own[at + 1] += weight * totals_[cell][at];
    all[at + 1] = all[at] + grand_totals_[at];
  }
  const double overall = own.back() / std::max(all.back(), 1e-9);
  const double doubt = 5 / std::max(overall, 1e-9);
  std::vector<float> shares(grand_totals_.size());
  for (std::size_t at = 0; at < shares.size(); ++at) {
    const std::size_t from = at - (at / 5);
    const std::size_t to = std::min(at + (at / 5) + 1, shares.size());
    shares[at] =
        static_cast<float>((own[to] - own[from] + (doubt * overall)) / (all[to] - all[from] + doubt));
  }
  return shares;
}

const std::vector<float>& Population::decay(const Bins& own, int chromosome) const {
  return decays_[cells_->bins().chromosome_of(own.of(chromosome).begin +
                                              cells_->shift_from(own, chromosome))];
}

Band Population::sum_of(const Weighted& cells, const Bins& own, BinRange rows, BinRange distances,
                        int chromosome, const Job& job) const {
  const Bin shift = cells_->shift_from(own, chromosome);
  Band sum(rows.shifted(shift), distances);
  for (const auto& [cell, weight] : cells)
    add_to_band(*cells_->map(cell), own.of(chromosome).shifted(shift), weight, sum, job);
  sum.move_by(-shift);
  return sum;
}

Band Population::neighbours(std::size_t cell, const Bins& own, BinRange rows, BinRange distances,
                            int chromosome, const Job& job) const {
  return sum_of(neighbours_[cell], own, rows, distances, chromosome, job);
}

std::shared_ptr<const Evidence> Population::all(const Bins& own, BinRange rows, BinRange distances,
                                                int chromosome, const Job& job) const {
  const Bin shift = cells_->shift_from(own, chromosome);
  const BinRange bins = own.of(chromosome);
  return windows_.get({shift, bins.begin, rows.begin, rows.end, distances.begin, distances.end}, job, [&] {
    Weighted every;
    for (std::size_t cell = 0; cell < cells_->size(); ++cell) every.emplace_back(cell, 1);
    auto window = std::make_shared<Window>(
        Evidence{sum_of(every, own, rows, distances, chromosome, job), Band(rows, distances)});
    const std::vector<float>& means = decay(own, chromosome);
    for (Bin row = rows.within(bins).begin; row < rows.within(bins).end; ++row) {
      const BinRange inside = distances.within(bins.shifted(-row));
      for (Bin at = inside.begin; at < inside.end; ++at) {
        if (at != 0)
          window->expected.at(row, at) =
              means[std::abs(at)] * coverage_[row + shift] * coverage_[row + at + shift];
      }
    }
    return window;
  });
}

}  // namespace hiclens
