#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "genome/genome.hpp"

namespace hiclens {

/// A bin's number, counted over the whole genome.
using Bin = std::int32_t;

/// A width or a distance, in bins.
using BinCount = std::int32_t;

/// A bin's number counted from its chromosome's start, as tracks count. It does not pass for a `Bin`.
struct LocalBin {
  std::int32_t index = 0;

  [[nodiscard]] Bp start(Bp resolution) const { return index * resolution; }
  [[nodiscard]] double middle(Bp resolution) const { return (index + 0.5) * static_cast<double>(resolution); }
  auto operator<=>(const LocalBin&) const = default;
};

/// A human genome at 100 bp has 31 million.
inline constexpr std::int64_t max_bins = 50'000'000;

/// Half-open. It may reach past a chromosome's ends.
struct BinRange {
  Bin begin = 0;
  Bin end = 0;

  [[nodiscard]] BinCount size() const { return std::max(end - begin, 0); }
  [[nodiscard]] bool empty() const { return end <= begin; }
  [[nodiscard]] bool contains(Bin bin) const { return bin >= begin && bin < end; }
  [[nodiscard]] BinRange within(BinRange other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  [[nodiscard]] BinRange widened(Bin before, Bin after) const { return {begin - before, end + after}; }
  [[nodiscard]] BinRange shifted(Bin by) const { return {begin + by, end + by}; }
  bool operator==(const BinRange&) const = default;
};

/// A genome cut into bins of one size. Each chromosome starts a new bin.
class Bins {
 public:
  Bins(GenomePtr genome, Bp resolution);

  [[nodiscard]] const Genome& genome() const { return *genome_; }
  [[nodiscard]] const GenomePtr& shared_genome() const { return genome_; }
  [[nodiscard]] Bp resolution() const { return resolution_; }
  [[nodiscard]] BinCount size() const { return first_bins_.back(); }
  [[nodiscard]] BinRange all() const { return {0, size()}; }

  [[nodiscard]] BinRange of(int chromosome) const {
    return {first_bins_[chromosome], first_bins_[chromosome + 1]};
  }
  /// The bins that `region` touches.
  [[nodiscard]] BinRange of(const Region& region) const;
  /// `position` is 0-based.
  [[nodiscard]] Bin at(int chromosome, Bp position) const {
    return first_bins_[chromosome] + static_cast<Bin>(position / resolution_);
  }
  [[nodiscard]] int chromosome_of(Bin bin) const;
  [[nodiscard]] Region region_of(Bin bin) const;
  /// "chr2:9,600,000-11,200,000" for bins of one chromosome.
  [[nodiscard]] std::string describe(BinRange bins) const;

 private:
  GenomePtr genome_;
  Bp resolution_;
  std::vector<Bin> first_bins_;
};

}  // namespace hiclens
