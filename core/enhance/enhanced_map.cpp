#include "enhance/enhanced_map.hpp"

#include <format>

namespace hiclens {

Bin reach_in_bins(const Bins& bins, Bp max_distance) {
  Bin longest = 2;
  for (int at = 0; at < bins.genome().size(); ++at) longest = std::max(longest, bins.of(at).size());
  if (max_distance == 0) {
    return bins.resolution() >= whole_chromosomes_from ? std::min(longest, max_reach) : default_reach;
  }
  const Bp reach = std::min<Bp>((max_distance + bins.resolution() - 1) / bins.resolution(), longest);
  if (reach < 2 || reach > max_reach) {
    throw UserError(std::format("At {} a method can reach from {} to {} from the diagonal, not {}.",
                                format_bp(bins.resolution()), format_bp(2 * bins.resolution()),
                                format_bp(max_reach * bins.resolution()), format_bp(max_distance)));
  }
  return static_cast<Bin>(reach);
}

EnhancedMap::EnhancedMap(const MapPtr& raw, FitPtr fit, Bp max_distance, const Job& job,
                         std::size_t cache_bytes)
    : ContactMap(raw->bins()),
      fit_(std::move(fit)),
      reach_(reach_in_bins(bins(), max_distance)),
      profile_(profile_cell(raw, reach_ + Fit::context_distances, job)),
      cache_bytes_(cache_bytes),
      cache_(cache_bytes) {}

Bin EnhancedMap::block_rows() const {
  // Long blocks spend less on their margins; short ones answer a view and a cancel sooner.
  return cache_bytes_ > 0 || reach_ > 4 * default_reach ? 512 : 1024;
}

std::size_t EnhancedMap::bytes() const {
  const std::size_t whole_band = static_cast<std::size_t>(bins().size()) * reach_ * sizeof(float);
  return profile_.map->bytes() + profile_.bytes() + std::min(cache_bytes_, whole_band);
}

std::shared_ptr<const Band> EnhancedMap::predict(BinRange rows, const Job& job) const {
  const int chromosome = bins().chromosome_of(rows.begin);
  const auto usable = std::span(profile_.usable).subspan(rows.begin, rows.size());
  if (profile_.chromosomes[chromosome].expected.empty() || std::ranges::count(usable, 1) == 0) return nullptr;
  const BinRange whole = bins().of(chromosome);
  const Bin first = rows.begin - ((rows.begin - whole.begin) % block_rows());
  return cache_.get(first, job, [&] {
    const BinRange block = whole.within({first, first + block_rows()});
    return std::make_shared<const Band>(fit_->predict(profile_, block, std::min(reach_, whole.size()), job));
  });
}

Pixels EnhancedMap::read(BinRange rows, BinRange columns, const Job& job) const {
  Pixels pixels;
  for (const BinRange block : blocks(rows)) {
    const Pixels raw = profile_.map->fetch(block, columns, job);
    const Bin chromosome_end = bins().of(bins().chromosome_of(block.begin)).end;
    const BinRange within_reach = columns.within({0, std::min(block.end - 1 + reach_, chromosome_end)});
    const auto band = within_reach.empty() ? nullptr : predict(block, job);
    if (pixels.empty()) pixels.reserve(raw.size() + (band ? band->values().size() : 0));
    auto carried = raw.begin();
    for (Bin row = block.begin; band && row < block.end; ++row) {
      const BinRange predicted{row + 1, std::min(row + reach_, chromosome_end)};
      const std::int64_t first_key = Pixel{row, predicted.begin, 0}.key();
      for (; carried != raw.end() && carried->key() < first_key; ++carried) pixels.push_back(*carried);
      while (carried != raw.end() && carried->row == row && carried->column < predicted.end) ++carried;
      const BinRange wanted = predicted.within(columns);
      for (Bin column = wanted.begin; column < wanted.end; ++column) {
        if (const float value = band->at(row, column - row); value > 0)
          pixels.push_back({row, column, value});
      }
    }
    pixels.insert(pixels.end(), carried, raw.end());
  }
  return pixels;
}

}  // namespace hiclens
