#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "genome/bins.hpp"

namespace hiclens {

/// A pixel of a .hic block. Bins count within their chromosomes; x is on the first.
struct HicRecord {
  Bin x;
  Bin y;
  float value;
};

/// Unpacks and decodes one block; nothing if it is damaged.
[[nodiscard]] std::optional<std::vector<HicRecord>> decode_hic_block(std::string_view packed, int version);

}  // namespace hiclens
