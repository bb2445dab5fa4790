#pragma once

#include "contacts/contact_map.hpp"

namespace hiclens {

/// `first` followed by the chromosomes that only `second` has. Chromosomes match by name or
/// alias; refuses genomes that cannot be one assembly.
[[nodiscard]] GenomePtr merged_genome(const GenomePtr& first, const Genome& second);

/// A mask of `from`'s bins, on `to`'s; bins that `from` lacks are masked. An empty one stays empty.
[[nodiscard]] std::vector<std::uint8_t> usable_on(const std::vector<std::uint8_t>& usable, const Bins& from,
                                                  const Bins& to);

/// The same contacts on a genome with more chromosomes, or with the same in another order.
[[nodiscard]] MapPtr onto_genome(const MapPtr& map, const GenomePtr& genome, const Job& job);

/// Sums maps of one resolution. Memory follows the sum's size, not the number of maps.
class MapPool {
 public:
  explicit MapPool(Bins bins) : bins_(std::move(bins)) {}

  /// `map` must be on the pool's bins.
  void add(const SparseMap& map);
  [[nodiscard]] SparseMapPtr sum() &&;

 private:
  void merge();

  Bins bins_;
  /// The first `merged_` are sorted and unique.
  Pixels pixels_;
  std::size_t merged_ = 0;
};

}  // namespace hiclens
