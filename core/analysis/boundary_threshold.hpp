#pragma once

#include <vector>

namespace hiclens {

/// Li's minimum cross-entropy threshold, cooltools' default. NaN values are passed over.
[[nodiscard]] double li_threshold(std::vector<double> values);

/// The weakest strength at which at most a tenth of the calls would be expected by chance, and
/// not below Li's threshold. `null` holds the strengths of `shuffles` shuffled copies.
/// Infinite if no strength qualifies.
[[nodiscard]] double threshold_against_null(std::vector<double> strengths, std::vector<double> null,
                                            int shuffles);

}  // namespace hiclens
