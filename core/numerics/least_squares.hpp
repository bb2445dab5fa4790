#pragma once

#include <vector>

#include "numerics/matrix.hpp"

namespace hiclens {

/// The non-negative weights with which the other columns of some data best fit its last, from the
/// products of all its columns (Lawson and Hanson's active set).
[[nodiscard]] std::vector<double> non_negative_fit(const Matrix& gram);

}  // namespace hiclens
