#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "base/random.hpp"
#include "contacts/contact_map.hpp"

namespace hiclens {

/// The cells of one study.
struct DataSet {
  std::vector<SparseMapPtr> cells;
  /// Its share of the examples, relative to the other sets.
  double weight = 1;
};

[[nodiscard]] inline const DataSet& draw_set(const std::vector<DataSet>& sets, Random& random) {
  std::vector<double> weights;
  std::ranges::transform(sets, std::back_inserter(weights), &DataSet::weight);
  return sets[draw_weighted(weights, random)];
}

}  // namespace hiclens
