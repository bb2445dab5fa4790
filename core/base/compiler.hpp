#pragma once

// All that standard C++ lacks. GCC and Clang have it, on every system.

#include <bit>
#include <cstdint>
#include <cstring>
#include <numbers>

namespace hiclens {

/// Four floats, which are added and multiplied at once.
using Float4 [[gnu::vector_size(16)]] = float;

/// Sixteen floats, which the compiler maps onto whatever vector registers there are.
using Lanes [[gnu::vector_size(64)]] = float;
inline constexpr int lane_count = 16;

// By reference, since the way that so wide a value is passed depends on the vector unit.
inline void load(const float* from, Lanes& to) { std::memcpy(&to, from, sizeof to); }
inline void store(const Lanes& from, float* to) { std::memcpy(to, &from, sizeof from); }

/// Within 1e-4, in a form that loops can be vectorised over. `value` is positive and finite.
inline float quick_log(float value) {
  const auto bits = std::bit_cast<std::int32_t>(value);
  const float mantissa = std::bit_cast<float>((bits & 0x7fffff) | 0x3f800000);
  const float z = (mantissa - std::numbers::sqrt2_v<float>) / (mantissa + std::numbers::sqrt2_v<float>);
  return ((static_cast<float>(bits >> 23) - 126.5F) * std::numbers::ln2_v<float>)+(z *
                                                                                   (2 + (z * z * 0.6786F)));
}

}  // namespace hiclens

// Compiles a hot loop once for each generation of x86 vector units; the loader picks one.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define HICLENS_VECTORISED [[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define HICLENS_VECTORISED
#endif

/// On a pointer: nothing else points at the same values.
#define HICLENS_RESTRICT __restrict

/// On a function that a module offers by its name.
#ifdef _WIN32
#define HICLENS_EXPORT extern "C" __declspec(dllexport)
#else
#define HICLENS_EXPORT extern "C" [[gnu::visibility("default")]]
#endif

#ifdef __x86_64__
#define HICLENS_CPU_HAS_BFLOAT16 (__builtin_cpu_supports("avx512bf16") != 0)
#else
#define HICLENS_CPU_HAS_BFLOAT16 false
#endif
