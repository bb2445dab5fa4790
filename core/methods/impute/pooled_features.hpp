#pragma once

#include <array>
#include <vector>

#include "methods/impute/population.hpp"

namespace hiclens {

/// What `pooled` knows of each pixel, as logs of ratios that are 0 where there is nothing to tell:
/// a constant and the distance; Lens over the decay; the cohort's coverage; and at three scales each,
/// the other cells over their decay, the neighbours over the other cells (plain, and times the
/// cell's distinctness), and the cell itself over all of that. The last two are the other
/// cells' part times that of Lens, and times the distance.
inline constexpr std::size_t pooled_feature_count = 18;
using PooledWeights = std::array<double, pooled_feature_count>;

/// Weights that serve where the cells are too few to fit better ones.
[[nodiscard]] PooledWeights usual_pooled_weights();

/// One band for each feature, on the rows and distances of `lens`, which is that method's prediction
/// for `cell`. If the cell was thinned, `whole` has all its contacts, which are kept out of the prior.
[[nodiscard]] std::vector<Band> pooled_features(const Population& population, const CellProfile& cell,
                                                const ContactMap& whole, const Band& lens, const Job& job);

/// For each pixel the chance that it is a structural zero, given that all cells together have no
/// contact there though its surroundings lead one to expect some.
/// `rows` lie in `window`, the rows of the features, so that both take the same sum over all cells.
[[nodiscard]] Band structural_zero_chance(const Population& population, const Bins& own, BinRange window,
                                          BinRange rows, BinRange distances, const Job& job);

}  // namespace hiclens
