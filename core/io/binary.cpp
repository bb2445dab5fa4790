#include "io/binary.hpp"

#include <libdeflate.h>

#include <memory>

namespace hiclens {

constexpr std::size_t largest_block = 256 << 20;

// The unpacked size is not stored, so the buffer grows until it is enough.
std::string_view inflate(std::string_view packed) {
  thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)>
      decompressor(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  thread_local std::string buffer;
  for (std::size_t room = (8 * packed.size()) + 64; room <= largest_block; room = 4 * buffer.size()) {
    if (buffer.size() < room) buffer.resize(room);
    std::size_t size = 0;
    const libdeflate_result result = libdeflate_zlib_decompress(
        decompressor.get(), packed.data(), packed.size(), buffer.data(), buffer.size(), &size);
    if (result == LIBDEFLATE_SUCCESS) return {buffer.data(), size};
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE) break;
  }
  throw std::out_of_range("block");
}

}  // namespace hiclens
