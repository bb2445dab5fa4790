#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"

namespace hiclens {

/// The longest chromosome that the .cool format's 32-bit coordinates hold.
inline constexpr Bp max_chromosome_length = 2'147'483'647;

struct Chromosome {
  std::string name;
  Bp length = 0;

  bool operator==(const Chromosome&) const = default;
};

/// A stretch of one chromosome: 0-based, half-open.
struct Region {
  int chromosome = 0;
  Bp start = 0;
  Bp end = 0;

  bool operator==(const Region&) const = default;
};

/// Chromosomes in order, and the assembly's name if it is known.
class Genome {
 public:
  Genome(std::string name, std::vector<Chromosome> chromosomes);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<Chromosome>& chromosomes() const { return chromosomes_; }
  /// In base pairs, of its longest chromosome.
  [[nodiscard]] Bp longest() const { return std::ranges::max(chromosomes_, {}, &Chromosome::length).length; }
  [[nodiscard]] int size() const { return static_cast<int>(chromosomes_.size()); }
  [[nodiscard]] const Chromosome& operator[](int index) const { return chromosomes_[index]; }
  [[nodiscard]] Region whole(int index) const { return {index, 0, chromosomes_[index].length}; }

  /// Finds a chromosome by its own name or, failing that, by an alias: `1`, `chr1`, `CHR1` and
  /// `mm10_chr1` match, and so do `M` and `MT`.
  [[nodiscard]] std::optional<int> find(std::string_view name) const;

 private:
  std::string name_;
  std::vector<Chromosome> chromosomes_;
  std::unordered_map<std::string, int> by_name_;
  std::unordered_map<std::string, int> by_alias_;
};

using GenomePtr = std::shared_ptr<const Genome>;

/// "mm10" for `mm10_chr1`; empty for a name without such a prefix.
[[nodiscard]] std::string_view assembly_prefix(std::string_view chromosome);

/// Reads "chr2", "chr2:9.6-11.2Mb" or "2:9,600,000-11,200,000". The end is clipped to the chromosome.
/// A gene of the assembly is a region too, alone or with a margin on both sides: "Satb2", "Satb2+500kb".
[[nodiscard]] Region parse_region(const Genome& genome, std::string_view text);

/// "chr2:9,600,000-11,200,000", or just the name for a whole chromosome.
[[nodiscard]] std::string format_region(const Genome& genome, const Region& region);

}  // namespace hiclens
