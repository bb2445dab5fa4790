#include "contacts/pooling.hpp"

#include <format>

#include "genome/assemblies.hpp"

namespace hiclens {
namespace {

/// For each of `from`'s bins, the same bin in `to`, whose genome has all its chromosomes.
std::vector<Bin> matching_bins(const Bins& from, const Bins& to) {
  std::vector<Bin> bins;
  for (int at = 0; at < from.genome().size(); ++at) {
    const auto match = to.genome().find(from.genome()[at].name);
    if (!match) throw UserError(std::format("chromosome {} has no single match", from.genome()[at].name));
    // Editions of one assembly may differ by a few bases of the mitochondrion.
    const BinRange target = to.of(*match);
    for (Bin bin = 0; bin < from.of(at).size(); ++bin)
      bins.push_back(std::min(target.begin + bin, target.end - 1));
  }
  return bins;
}

}  // namespace

GenomePtr merged_genome(const GenomePtr& first, const Genome& second) {
  if (first->chromosomes() == second.chromosomes()) return first;
  if (const std::string conflict = genome_conflict(second, *first); !conflict.empty()) {
    throw UserError(std::format("it is on another assembly than the cells before it ({})", conflict));
  }
  std::vector<Chromosome> chromosomes = first->chromosomes();
  for (const Chromosome& chromosome : second.chromosomes()) {
    if (!first->find(chromosome.name)) chromosomes.push_back(chromosome);
  }
  return chromosomes == first->chromosomes()
             ? first
             : std::make_shared<Genome>(first->name(), std::move(chromosomes));
}

std::vector<std::uint8_t> usable_on(const std::vector<std::uint8_t>& usable, const Bins& from,
                                    const Bins& to) {
  if (usable.empty()) return {};
  std::vector<std::uint8_t> moved(to.size());
  for (std::size_t bin = 0; const Bin match : matching_bins(from, to)) moved[match] |= usable[bin++];
  return moved;
}

MapPtr onto_genome(const MapPtr& map, const GenomePtr& genome, const Job& job) {
  if (map->bins().genome().chromosomes() == genome->chromosomes()) return map;
  const Bins bins(genome, map->bins().resolution());
  const std::vector<Bin> matching = matching_bins(map->bins(), bins);
  Pixels pixels;
  stream_pixels(*map, map->bins().all(), map->bins().all(), job, [&](const Pixels& block) {
    for (const Pixel& pixel : block) {
      const auto [row, column] = std::minmax(matching[pixel.row], matching[pixel.column]);
      pixels.push_back({row, column, pixel.value});
    }
  });
  return std::make_shared<SparseMap>(bins, std::move(pixels));
}

void MapPool::add(const SparseMap& map) {
  pixels_.insert(pixels_.end(), map.pixels().begin(), map.pixels().end());
  if (pixels_.size() - merged_ > std::max<std::size_t>(merged_ / 4, 1 << 21)) merge();
}

void MapPool::merge() {
  const auto middle = pixels_.begin() + static_cast<std::ptrdiff_t>(merged_);
  Pixels recent(middle, pixels_.end());
  sort_and_merge(recent);
  pixels_.erase(std::ranges::copy(recent, middle).out, pixels_.end());
  std::ranges::inplace_merge(pixels_, pixels_.begin() + static_cast<std::ptrdiff_t>(merged_), {},
                             [](const Pixel& pixel) { return pixel.key(); });
  sort_and_merge(pixels_);
  merged_ = pixels_.size();
}

SparseMapPtr MapPool::sum() && {
  merge();
  return std::make_shared<SparseMap>(bins_, std::move(pixels_));
}

}  // namespace hiclens
