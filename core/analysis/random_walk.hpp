#pragma once

#include <cstdint>
#include <vector>

#include "contacts/contact_map.hpp"

namespace hiclens {

/// The chances of stepping from each bin of a chromosome to each other. Its powers are dense, so
/// they are worked out a strip of columns at a time and never held whole.
class RandomWalk {
 public:
  static constexpr Bin strip_width = 32;
  /// [bin][strip_width]
  using Strip = std::vector<float>;

  struct Step {
    Bin to;
    float chance;
  };
  enum class EmptyBins : std::uint8_t { lead_nowhere, stay };

  /// `pixels` are an upper triangle whose bins count from 0; the diagonal is left out.
  RandomWalk(const Pixels& pixels, Bin bins, EmptyBins empty);
  /// GenomeDISCO's: each pixel is first divided by the root of its two bins' coverage.
  [[nodiscard]] static RandomWalk by_root_coverage(Pixels pixels, Bin bins);

  [[nodiscard]] BinCount size() const { return static_cast<Bin>(starts_.size()) - 1; }
  [[nodiscard]] std::size_t strips() const { return (size() + strip_width - 1) / strip_width; }
  [[nodiscard]] double occupied_bins() const;

  /// Adds `amount` times that strip of the identity matrix.
  void add_identity(std::size_t strip, float amount, Strip& values) const;
  [[nodiscard]] Strip times(const Strip& values) const;
  [[nodiscard]] Strip power(std::size_t strip, int steps) const;

 private:
  std::vector<std::size_t> starts_;
  std::vector<Step> steps_;
};

/// The pixels within `bins`, numbered from its start.
[[nodiscard]] Pixels cis_pixels(const ContactMap& map, BinRange bins, const Job& job);

}  // namespace hiclens
