#pragma once

#include "study/maps/map_content.hpp"

namespace hiclens {

enum class OutputKind : std::uint8_t { cool, mcool, table, scool, folder };

/// By the output's suffix. A path without one, or an existing folder, gets one .cool a cell.
[[nodiscard]] OutputKind output_kind(const std::filesystem::path& output);

/// Writes one map as .cool, .mcool or .tsv. An .mcool's coarser levels are sums.
void write_map(const std::filesystem::path& file, const MapContent& content, const Job& job);

}  // namespace hiclens
