#pragma once

// The shape of Lens, apart from any tensor library. docs/methods.md describes it.

#include <array>

#include "analysis/shared_partners.hpp"
#include "methods/model.hpp"

namespace hiclens::lens {

/// Channels of the U's levels, at a half, a quarter and an eighth of the map's resolution.
using Channels = std::array<int, 3>;
inline constexpr Channels default_channels{32, 48, 64};
inline constexpr std::array<int, 3> track_dilations{1, 2, 4};

/// The finest scales find multi-way contacts (A-B and B-C imply A-C); the widest, domains that
/// touch the same far domain.
inline constexpr std::array<PartnerScale, 6> partner_scales{
    {{1, 1}, {1, 12}, {2, 4}, {4, 8}, {12, 24}, {48, 96}}};

inline constexpr int count_features = 4;
inline constexpr int pixel_features = count_features + partner_scales.size();
inline constexpr int track_features = 9;
inline constexpr int distance_features = 3;
inline constexpr int cell_features = 19;

/// A window's rows start on a multiple of this within their chromosome, and its sides are multiples.
inline constexpr Bin alignment = 8;
/// Bins on either side that can change a pixel's prediction, in the band and in the coverage tracks.
inline constexpr BinCount row_context = 72;
inline constexpr BinCount track_context = 32;
/// Diagonals shown to the network below the main one, and beyond the reach.
inline constexpr BinCount distance_context = 8;

/// Random weights. Its output layer is zero, so it starts by predicting the distance decay.
[[nodiscard]] Model untrained_model(const Channels& channels, std::uint64_t seed);

/// Refuses weights that are not exactly those of a Lens network.
void check_model(const Model& model);

}  // namespace hiclens::lens
