#pragma once

// HDF5's shuffle and deflate filters, run by us: libdeflate is several times faster than the zlib
// inside HDF5, and needs no lock.

#include <cstddef>
#include <span>
#include <vector>

namespace hiclens {

using Bytes = std::vector<std::byte>;

/// `width` is the size of one value in bytes: 1, 2, 4 or 8.
[[nodiscard]] Bytes pack_chunk(std::span<const std::byte> values, std::size_t width);

/// Fills `values` exactly; false if `packed` is damaged.
[[nodiscard]] bool unpack_chunk(std::span<const std::byte> packed, std::size_t width,
                                std::span<std::byte> values);

}  // namespace hiclens
