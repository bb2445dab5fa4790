#include "io/cooler/chunk_codec.hpp"
#include "base/compiler.hpp"

#include <libdeflate.h>

#include <memory>

namespace hiclens {
namespace {

constexpr int compression_level = 1;

template <std::size_t Width, bool Shuffle>
void transpose(const std::byte* HICLENS_RESTRICT from, std::byte* HICLENS_RESTRICT to, std::size_t count) {
  for (std::size_t value = 0; value < count; ++value) {
    for (std::size_t byte = 0; byte < Width; ++byte) {
      const std::size_t plain = (value * Width) + byte;
      const std::size_t shuffled = (byte * count) + value;
      to[Shuffle ? shuffled : plain] = from[Shuffle ? plain : shuffled];
    }
  }
}

/// A fixed width lets the compiler use vector instructions.
template <bool Shuffle>
void transpose(std::span<const std::byte> from, std::byte* to, std::size_t width) {
  auto* function = transpose<1, Shuffle>;
  if (width == 2) function = transpose<2, Shuffle>;
  if (width == 4) function = transpose<4, Shuffle>;
  if (width == 8) function = transpose<8, Shuffle>;
  function(from.data(), to, from.size() / width);
}

std::span<std::byte> scratch(std::size_t size) {
  thread_local Bytes bytes;
  if (bytes.size() < size) bytes.resize(size);
  return {bytes.data(), size};
}

}  // namespace

Bytes pack_chunk(std::span<const std::byte> values, std::size_t width) {
  thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
  const std::size_t bound = libdeflate_zlib_compress_bound(compressor.get(), values.size());
  const std::span space = scratch(values.size() + bound);
  const std::span packed = space.subspan(values.size());
  transpose<true>(values, space.data(), width);
  const std::size_t size =
      libdeflate_zlib_compress(compressor.get(), space.data(), values.size(), packed.data(), bound);
  return {packed.data(), packed.data() + size};
}

bool unpack_chunk(std::span<const std::byte> packed, std::size_t width, std::span<std::byte> values) {
  // Nothing here is thread_local: a thread's first use of that waits while LibTorch is being loaded.
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  Bytes shuffled(values.size());
  if (libdeflate_zlib_decompress(decompressor.get(), packed.data(), packed.size(), shuffled.data(),
                                 shuffled.size(), nullptr) != LIBDEFLATE_SUCCESS) {
    return false;
  }
  transpose<false>(shuffled, values.data(), width);
  return true;
}

}  // namespace hiclens
