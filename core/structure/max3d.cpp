#include "structure/max3d.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numerics/statistics.hpp"

namespace hiclens {
namespace {

constexpr double mean_distance = 10;
constexpr int iterations = 400;
/// The ranking of the powers settles long before the fits do.
constexpr int search_iterations = 80;
constexpr std::size_t most_correlated_pairs = 20'000;

Structure fitted(Structure layout, const Objective& objective, int steps, Random& random, const Job& job) {
  Points4 points(layout.size());
  const auto draw = [&] { return static_cast<float>(uniform(random, 0, 0.1)); };
  for (Point4& point : points) point = Point4{draw(), draw(), draw(), 0};
  lbfgs_minimise(objective, points, steps, job);
  std::ranges::transform(points, std::back_inserter(layout.points), flattened);
  return layout;
}

}  // namespace

Max3d::Max3d(const Bins& bins, const Pixels& pixels) : layout_{bins.resolution()} {
  std::ranges::copy_if(pixels, std::back_inserter(observed_),
                       [](const Pixel& pixel) { return pixel.distance() > 0 && pixel.value > 0; });
  std::vector<Bin> bead_of(bins.size(), -1);
  double sum = 0;
  for (const Pixel& pixel : observed_) {
    bead_of[pixel.row] = bead_of[pixel.column] = 0;
    sum += pixel.value;
  }
  for (Bin bin = 0; bin < bins.size(); ++bin) {
    if (bead_of[bin] < 0) continue;
    const Region region = bins.region_of(bin);
    const Chain chain{bins.genome()[region.chromosome].name};
    if (layout_.chains.empty() || layout_.chains.back() != chain) layout_.chains.push_back(chain);
    bead_of[bin] = static_cast<Bin>(layout_.size());
    layout_.loci.push_back({static_cast<int>(layout_.chains.size()) - 1, region.start});
  }
  const auto are_neighbours = [this](Bin first, Bin second) {
    return second == first + 1 && layout_.loci[first].chain == layout_.loci[second].chain;
  };
  std::vector<double> to_next(beads(), missing);
  for (Pixel& pair : observed_) {
    pair = {bead_of[pair.row], bead_of[pair.column], pair.value * static_cast<double>(pairs()) / sum};
    if (are_neighbours(pair.row, pair.column)) {
      to_next[pair.row] = pair.value;
    } else {
      raised_.push_back(pair);
    }
  }
  const double usual = std::isnan(mean_of(to_next)) ? 1 : mean_of(to_next);
  for (Bin bead = 0; bead + 1 < std::ssize(to_next); ++bead) {
    if (are_neighbours(bead, bead + 1)) raised_.push_back({bead, bead + 1, std::fmax(to_next[bead], usual)});
  }
}

Objective Max3d::objective(double conversion) const {
  double sum = 0;
  for (const Pixel& pair : observed_)
    sum += std::pow(static_cast<float>(pair.value), static_cast<float>(-conversion));
  const auto scale = static_cast<float>(mean_distance * static_cast<double>(pairs()) / sum);
  std::vector<float> targets;
  targets.reserve(raised_.size());
  for (const Pixel& pair : raised_)
    targets.push_back(scale * std::pow(static_cast<float>(pair.value), static_cast<float>(-conversion)));
  return [this, targets = std::move(targets)](const Points4& points, Points4& gradient) {
    double errors = 0;
    for (std::size_t at = 0; at < raised_.size();) {
      const Bin first = raised_[at].row;
      Point4 own{};
      for (; at < raised_.size() && raised_[at].row == first; ++at) {
        const Point4 apart = points[first] - points[raised_[at].column];
        const float length = std::sqrt(squared_length(apart)) + 1e-9F;
        const float error = length - targets[at];
        errors += error * error;
        const Point4 force = (2 * error / length) * apart;
        own += force;
        gradient[raised_[at].column] -= force;
      }
      gradient[first] += own;
    }
    return errors;
  };
}

Structure Max3d::fit(double conversion, Random& random, const Job& job) const {
  return fitted(layout_, objective(conversion), iterations, random, job);
}

double Max3d::correlation(const Structure& model) const {
  std::vector<double> frequencies;
  std::vector<double> distances;
  for (std::size_t at = 0; at < pairs(); at += 1 + (pairs() / most_correlated_pairs)) {
    frequencies.push_back(observed_[at].value);
    distances.push_back(distance(model.points[observed_[at].row], model.points[observed_[at].column]));
  }
  return spearman(frequencies, distances);
}

double Max3d::best_conversion(std::uint64_t seed, const StructurePreview& preview, const Job& job) const {
  constexpr std::size_t powers = 20;
  constexpr int models = 3;
  // If all frequencies are equal, any power gives the same.
  double best = 1;
  double best_score = std::numeric_limits<double>::infinity();
  double power = 0;
  job.pipeline(
      powers,
      [&](std::size_t at) {
        Random random = random_stream(seed, at);
        const Objective errors = objective(static_cast<double>(at + 1) / 10);
        std::pair<double, Structure> tried;
        for (int model = 0; model < models; ++model) {
          tried.second = fitted(layout_, errors, search_iterations, random, job);
          tried.first += correlation(tried.second);
        }
        return tried;
      },
      [&](std::pair<double, Structure> tried) {
        ++power;
        if (!(tried.first < best_score)) return;
        std::tie(best, best_score) = std::pair(power / 10, tried.first);
        if (preview) preview(std::move(tried.second));
      });
  return best;
}

}  // namespace hiclens
