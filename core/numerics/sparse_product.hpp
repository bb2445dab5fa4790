#pragma once

#include "base/job.hpp"
#include "numerics/matrix.hpp"

namespace hiclens {

/// `left` times `right`, in a time that follows the entries of `left` that are not zero.
[[nodiscard]] Matrix sparse_product(const Matrix& left, const Matrix& right, const Job& job);

}  // namespace hiclens
