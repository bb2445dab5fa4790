#pragma once

#include <vector>

namespace hiclens {

/// Li's minimum cross-entropy threshold, cooltools' default. NaN values are passed over.
[[nodiscard]] double li_threshold(std::vector<double> values);

/// Otsu's: the value that parts the others into two classes with the most variance between them.
[[nodiscard]] double otsu_threshold(std::vector<double> values);

inline constexpr double boundary_false_discovery_rate = 0.1;

/// The least evidence at which at most that share of the calls would be expected by chance. `null` holds that
/// of a map without domains, `null_size` times as long as the real one. Infinite if none qualifies.
[[nodiscard]] double threshold_against_null(std::vector<double> evidence, std::vector<double> null,
                                            double null_size);

}  // namespace hiclens
