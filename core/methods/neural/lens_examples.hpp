#pragma once

#include "base/random.hpp"
#include "methods/neural/data_set.hpp"
#include "methods/neural/lens_input.hpp"

namespace hiclens::lens {

/// Draws a cell or a pool of cells, bins it at a random resolution and offset, splits its contacts
/// at random, and cuts windows from it. Empty if that draw had too few contacts.
[[nodiscard]] std::vector<Example> draw_examples(const std::vector<DataSet>& sets, Random& random,
                                                 const Job& job);

}  // namespace hiclens::lens
