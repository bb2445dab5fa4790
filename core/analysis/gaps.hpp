#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace hiclens {

/// From one chromosome's contact ends per bin, sets `usable` to 0 in assembly gaps and to 1
/// elsewhere. A chromosome without any contact is one gap.
void mark_usable_bins(std::span<const float> coverage, std::span<std::uint8_t> usable);

/// For each distance, the pixels whose two bins are usable. The main diagonal is left at 0.
[[nodiscard]] std::vector<double> usable_pixels(std::span<const std::uint8_t> usable, std::size_t distances);

}  // namespace hiclens
