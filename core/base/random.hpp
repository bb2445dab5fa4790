#pragma once

#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

namespace hiclens {

using Random = std::mt19937_64;

/// An independent generator for part `stream` of a job, so that results do not depend on which
/// thread ran which part.
inline Random random_stream(std::uint64_t seed, std::uint64_t stream) {
  std::seed_seq words{seed & 0xffffffffU, seed >> 32U, stream & 0xffffffffU, stream >> 32U};
  return Random(words);
}

/// FNV-1a: unlike std::hash, the same on every system.
inline std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

/// Uniform in [low, high).
inline double uniform(Random& random, double low = 0, double high = 1) {
  return low + ((high - low) * static_cast<double>(random() >> 11U) * 0x1p-53);
}

/// Uniform in 0 … count - 1.
inline std::int64_t uniform_below(Random& random, std::int64_t count) {
  return static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(count));
}

/// An index, with chances in proportion to `weights`.
inline std::size_t draw_weighted(const std::vector<double>& weights, Random& random) {
  return std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random);
}

/// How many of `trials` succeed.
inline std::int64_t binomial(Random& random, std::int64_t trials, double chance) {
  // Setting up the library's sampler costs more than a few coin flips.
  if (trials > 24) return std::binomial_distribution<std::int64_t>(trials, chance)(random);
  std::int64_t successes = 0;
  for (std::int64_t trial = 0; trial < trials; ++trial) successes += uniform(random) < chance ? 1 : 0;
  return successes;
}

}  // namespace hiclens
