#include "contacts/derived_maps.hpp"

#include <cmath>

namespace hiclens {
namespace {

class CoarsenedMap final : public ContactMap {
 public:
  CoarsenedMap(MapPtr fine, Bp resolution)
      : ContactMap(Bins(fine->bins().shared_genome(), resolution)),
        fine_(std::move(fine)),
        factor_(static_cast<Bin>(resolution / fine_->bins().resolution())) {}

  [[nodiscard]] BinCount block_rows() const override { return std::max(fine_->block_rows() / factor_, 1); }
  [[nodiscard]] std::size_t bytes() const override { return fine_->bytes(); }

 private:
  [[nodiscard]] BinRange fine_range(BinRange coarse) const {
    return {fine_->bins().of(bins().region_of(coarse.begin)).begin,
            fine_->bins().of(bins().region_of(coarse.end - 1)).end};
  }

  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override {
    Pixels pixels = fine_->fetch(fine_range(rows), fine_range(columns), job);
    // Neighbouring pixels are mostly on one chromosome, which is then looked up once.
    struct Span {
      BinRange fine;
      Bin coarse_begin = 0;
    };
    const auto coarse_bin = [this](Bin bin, Span& span) {
      if (!span.fine.contains(bin)) {
        const int chromosome = fine_->bins().chromosome_of(bin);
        span = {fine_->bins().of(chromosome), bins().of(chromosome).begin};
      }
      return span.coarse_begin + ((bin - span.fine.begin) / factor_);
    };
    Span of_row;
    Span of_column;
    for (Pixel& pixel : pixels) {
      pixel = {coarse_bin(pixel.row, of_row), coarse_bin(pixel.column, of_column), pixel.value};
    }
    sort_and_merge(pixels);
    return pixels;
  }

  MapPtr fine_;
  Bin factor_;
};

class CroppedMap final : public ContactMap {
 public:
  CroppedMap(MapPtr whole, BinRange kept)
      : ContactMap(whole->bins()), whole_(std::move(whole)), kept_(kept) {}

  [[nodiscard]] BinCount block_rows() const override { return whole_->block_rows(); }
  [[nodiscard]] std::size_t bytes() const override { return whole_->bytes(); }

 private:
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override {
    return whole_->fetch(rows.within(kept_), columns.within(kept_), job);
  }

  MapPtr whole_;
  BinRange kept_;
};

class WeightedMap final : public ContactMap {
 public:
  WeightedMap(MapPtr plain, std::vector<double> weights)
      : ContactMap(plain->bins()), plain_(std::move(plain)), weights_(std::move(weights)) {}

  [[nodiscard]] BinCount block_rows() const override { return plain_->block_rows(); }
  [[nodiscard]] std::size_t bytes() const override {
    return plain_->bytes() + (weights_.size() * sizeof(double));
  }

 private:
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override {
    Pixels pixels = plain_->fetch(rows, columns, job);
    for (Pixel& pixel : pixels) pixel.value *= weights_[pixel.row] * weights_[pixel.column];
    std::erase_if(pixels, [](const Pixel& pixel) { return !std::isfinite(pixel.value) || pixel.value == 0; });
    return pixels;
  }

  MapPtr plain_;
  std::vector<double> weights_;
};

}  // namespace

MapPtr weighted(MapPtr map, std::vector<double> weights) {
  return std::make_shared<WeightedMap>(std::move(map), std::move(weights));
}

MapPtr coarsened(MapPtr map, Bp resolution) {
  if (resolution == map->bins().resolution()) return map;
  return std::make_shared<CoarsenedMap>(std::move(map), resolution);
}

std::vector<std::uint8_t> coarsened_mask(std::span<const std::uint8_t> usable, const Bins& fine,
                                         const Bins& coarse) {
  std::vector<std::uint8_t> mask(usable.empty() ? 0 : coarse.size());
  for (Bin bin = 0; bin < std::ssize(usable); ++bin) {
    const Region region = fine.region_of(bin);
    mask[coarse.at(region.chromosome, region.start)] |= usable[bin];
  }
  return mask;
}

MapPtr cropped(MapPtr map, BinRange bins) { return std::make_shared<CroppedMap>(std::move(map), bins); }

SparseMapPtr extracted(const ContactMap& map, std::span<const BinRange> parts, const Job& job) {
  std::vector<Chromosome> chromosomes;
  Pixels pixels;
  for (Bin first = 0; const BinRange part : parts) {
    const Region start = map.bins().region_of(part.begin);
    chromosomes.push_back({"part" + std::to_string(chromosomes.size() + 1),
                           map.bins().region_of(part.end - 1).end - start.start});
    stream_pixels(map, part, part, job, [&, shift = first - part.begin](const Pixels& block) {
      for (const Pixel& pixel : block)
        pixels.push_back({pixel.row + shift, pixel.column + shift, pixel.value});
    });
    first += part.size();
  }
  return std::make_shared<SparseMap>(
      Bins(std::make_shared<Genome>("", std::move(chromosomes)), map.bins().resolution()), std::move(pixels));
}

}  // namespace hiclens
