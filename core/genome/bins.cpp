#include "genome/bins.hpp"

#include <format>

#include "base/error.hpp"

namespace hiclens {

Bins::Bins(GenomePtr genome, Bp resolution) : genome_(std::move(genome)), resolution_(resolution) {
  if (resolution < 1 || resolution > max_chromosome_length) {
    throw UserError(std::format("A resolution of {} is not possible. Try 40 kb.", format_bp(resolution)));
  }
  std::int64_t total = 0;
  first_bins_.push_back(0);
  for (const Chromosome& chromosome : genome_->chromosomes()) {
    total += (chromosome.length + resolution - 1) / resolution;
    if (total > max_bins) {
      throw UserError(std::format("At {} this genome has more than {} bins. Choose a coarser resolution.",
                                  format_bp(resolution), format_count(max_bins)));
    }
    first_bins_.push_back(static_cast<Bin>(total));
  }
}

BinRange Bins::of(const Region& region) const {
  const BinRange touched{at(region.chromosome, region.start), at(region.chromosome, region.end - 1) + 1};
  return touched.within(of(region.chromosome));
}

int Bins::chromosome_of(Bin bin) const {
  return static_cast<int>(std::ranges::upper_bound(first_bins_, bin) - first_bins_.begin()) - 1;
}

Region Bins::region_of(Bin bin) const {
  const int chromosome = chromosome_of(bin);
  const Bp start = (bin - first_bins_[chromosome]) * resolution_;
  return {chromosome, start, std::min(start + resolution_, genome()[chromosome].length)};
}

std::string Bins::describe(BinRange bins) const {
  Region region = region_of(bins.begin);
  region.end = region_of(std::max(bins.end - 1, bins.begin)).end;
  return format_region(genome(), region);
}

}  // namespace hiclens
