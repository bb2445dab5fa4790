#pragma once

#include "contacts/contact_map.hpp"

namespace hiclens {

/// Genome-wide iterative correction (ICE) with cooler's defaults: one weight a bin, NaN for masked
/// bins. Refuses a map on which it does not converge, as on most single cells.
[[nodiscard]] std::vector<double> balancing_weights(const ContactMap& map, const Job& job);

/// 0 where the weight is NaN.
[[nodiscard]] std::vector<std::uint8_t> usable_by_weight(std::span<const double> weights);

}  // namespace hiclens
