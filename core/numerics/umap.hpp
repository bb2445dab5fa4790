#pragma once

#include <cstdint>

#include "base/job.hpp"
#include "numerics/matrix.hpp"

namespace hiclens {

/// Two coordinates for each row, by UMAP (McInnes, Healy and Melville 2018) with 15 neighbours and a
/// least distance of 0.3, started from the first two columns.
[[nodiscard]] Matrix umap_layout(const Matrix& points, std::uint64_t seed, const Job& job);

}  // namespace hiclens
