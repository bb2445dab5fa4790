#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/job.hpp"
#include "numerics/matrix.hpp"

namespace hiclens {

/// The best of `starts` runs of k-means from k-means++ seeds. Clusters are numbered from 0, largest first.
[[nodiscard]] std::vector<int> k_means(const Matrix& points, int k, int starts, std::uint64_t seed,
                                       const Job& job);

/// How many items of each label fell into each cluster: [label][cluster].
using Confusion = std::vector<std::vector<double>>;
/// Items whose label is negative are left out.
[[nodiscard]] Confusion confusion_of(std::span<const int> labels, std::span<const int> clusters);

[[nodiscard]] double adjusted_rand_index(const Confusion& table);
/// The share of items in a wrong cluster, under the best one-to-one matching of clusters to labels.
[[nodiscard]] double misclassification(const Confusion& table);

/// The share of the variance of `values` that lies between groups, less what chance would give.
[[nodiscard]] double variance_between(std::span<const double> values, std::span<const int> groups);

}  // namespace hiclens
