#pragma once

#include <cstring>

namespace hiclens {

/// Sixteen floats, which the compiler maps onto whatever vector registers there are.
using Lanes [[gnu::vector_size(64)]] = float;
inline constexpr int lane_count = 16;

// By reference, since the way that so wide a value is passed depends on the vector unit.
inline void load(const float* from, Lanes& to) { std::memcpy(&to, from, sizeof to); }
inline void store(const Lanes& from, float* to) { std::memcpy(to, &from, sizeof from); }

}  // namespace hiclens

// Compiles a hot loop once for each generation of x86 vector units; the loader picks one.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define HICLENS_VECTORISED [[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define HICLENS_VECTORISED
#endif
