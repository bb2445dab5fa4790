#pragma once

#include <cstdint>
#include <random>
#include <string>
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

/// Sixteen hexadecimal digits.
[[nodiscard]] std::string hash_text(std::string_view text);

/// Uniform in [low, high).
inline double uniform(Random& random, double low = 0, double high = 1) {
  return low + ((high - low) * static_cast<double>(random() >> 11U) * 0x1p-53);
}

/// Uniform in 0 … count - 1.
inline std::int64_t uniform_below(Random& random, std::int64_t count) {
  return static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(count));
}

// The standard library's distributions and shuffle give other numbers with another library. These do not.

template <typename Value>
void shuffle(std::vector<Value>& values, Random& random) {
  for (auto left = std::ssize(values); left > 1; --left)
    std::swap(values[left - 1], values[uniform_below(random, left)]);
}

[[nodiscard]] double normal(Random& random, double mean, double deviation);
[[nodiscard]] std::int64_t poisson(Random& random, double mean);
/// How many of `trials` succeed.
[[nodiscard]] std::int64_t binomial(Random& random, std::int64_t trials, double chance);

/// Draws indexes with chances in proportion to their weights.
class WeightedDraw {
 public:
  explicit WeightedDraw(std::vector<double> weights);
  std::size_t operator()(Random& random) const;

 private:
  std::vector<double> running_sums_;
};

inline std::size_t draw_weighted(const std::vector<double>& weights, Random& random) {
  return WeightedDraw(weights)(random);
}

}  // namespace hiclens
