#pragma once

#include "study/maps/map_content.hpp"
#include "study/tracks/boundaries.hpp"

namespace hiclens {

/// Writes a table with cooltools' columns and the raw contacts in each diamond, for the bins of
/// `region` (all if empty). Scores are always those of whole chromosomes. Returns the boundaries' number.
std::size_t write_insulation(const std::filesystem::path& file, const TracedMap& subject, Bp window,
                             const std::string& region, const BoundaryRule& rule, const Job& job);

}  // namespace hiclens
