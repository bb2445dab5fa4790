#pragma once

#include <vector>

#include "study/tracks/tracks.hpp"

namespace hiclens {

/// For each of `chromosomes`, the share of a group's cells that have a boundary at each bin. Each cell is
/// read once.
[[nodiscard]] std::vector<Track> boundary_shares(MapStore& store, const TrackRequest& request,
                                                 const std::vector<int>& chromosomes, const Job& job);

}  // namespace hiclens
