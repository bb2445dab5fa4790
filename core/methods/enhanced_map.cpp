#include "methods/enhanced_map.hpp"

#include <algorithm>
#include <format>

#include "base/error.hpp"
#include "methods/local_totals.hpp"

namespace hiclens {
namespace {

/// Smaller chances are not listed.
constexpr float least_structural_chance = 0.01F;

Bin block_rows_of(const Fit& fit, const Bins& bins, BinCount reach, bool is_viewed) {
  if (fit.scope() == Fit::Scope::chromosome) return bins.size();
  // Long blocks spend less on their margins; short ones answer a view and a cancel sooner.
  return is_viewed || reach > 4 * default_reach ? 512 : 1024;
}

class StructuralZeroMap final : public ContactMap {
 public:
  explicit StructuralZeroMap(std::shared_ptr<const EnhancedMap> map)
      : ContactMap(map->bins()), map_(std::move(map)) {}

  [[nodiscard]] BinCount block_rows() const override { return map_->block_rows(); }
  [[nodiscard]] std::size_t bytes() const override { return 0; }

 private:
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override {
    return map_->structural_zeros(rows, columns, job);
  }

  std::shared_ptr<const EnhancedMap> map_;
};

void append_row(const Band& band, Bin row, BinRange columns, float above, Pixels& pixels) {
  columns = columns.within(band.distances().shifted(row));
  for (Bin column = columns.begin; column < columns.end; ++column) {
    if (const float value = band.at(row, column - row); value > above) pixels.push_back({row, column, value});
  }
}

}  // namespace

BinCount reach_in_bins(const Bins& bins, Bp max_distance) {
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
                         const EnhancedPart& part)
    : ContactMap(raw->bins()),
      fit_(std::move(fit)),
      reach_(fit_->scope() == Fit::Scope::genome ? bins().size() : reach_in_bins(bins(), max_distance)),
      block_rows_(block_rows_of(*fit_, bins(), reach_, part.cache_bytes > 0)),
      profile_(profile_cell(raw, reach_ + Fit::context_distances, job)),
      cache_bytes_(part.cache_bytes),
      cache_(part.cache_bytes) {
  profile_.number = part.number;
  for (Bin bin = 0; bin < bins().size(); ++bin) {
    if (!part.region.contains(bin)) profile_.usable[bin] = 0;
  }
  reliable_ = fit_->calls_are_reliable(profile_, reach_);
}

std::size_t EnhancedMap::bytes() const {
  const std::size_t whole_band = static_cast<std::size_t>(bins().size()) * reach_ * sizeof(float);
  return profile_.map->bytes() + profile_.bytes() + std::min(cache_bytes_, whole_band);
}

BinRange EnhancedMap::span_of(Bin row) const {
  return fit_->scope() == Fit::Scope::genome ? bins().all() : bins().of(bins().chromosome_of(row));
}

void EnhancedMap::prepare(BinRange rows, const Job& job) const {
  if (fit_->scope() != Fit::Scope::chromosome) return;
  if (const std::vector<BinRange> parts = blocks(rows); parts.size() == 1)
    std::ignore = predict(parts.front(), job);
}

std::shared_ptr<const EnhancedMap::Block> EnhancedMap::predict(BinRange rows, const Job& job) const {
  const int chromosome = bins().chromosome_of(rows.begin);
  const auto usable = std::span(profile_.usable).subspan(rows.begin, rows.size());
  if (profile_.chromosomes[chromosome].expected.empty() || std::ranges::count(usable, 1) == 0) return nullptr;
  const BinRange whole = bins().of(chromosome);
  const Bin first = rows.begin - ((rows.begin - whole.begin) % block_rows_);
  return cache_.get(first, job, [&] {
    return std::make_shared<const Block>(compute(whole.within({first, first + block_rows_}), job));
  });
}

EnhancedMap::Block EnhancedMap::compute(BinRange rows, const Job& job) const {
  const BinRange span = span_of(rows.begin);
  const BinCount reach = std::min(reach_, span.size());
  const bool unitless = fit_->scope() == Fit::Scope::chromosome;
  Block block{fit_->predict(profile_, rows, reach, unitless ? job.together() : job)};
  for (Bin row = rows.begin; row < rows.end && reach > 1; ++row) {
    float* values = &block.values.at(row, 1);
    const Bin inside = profile_.usable[row] == 0 ? 0 : std::min(reach, span.end - row) - 1;
    const std::uint8_t* usable = &profile_.usable[row] + 1;
    for (Bin at = 0; at < inside; ++at) values[at] = usable[at] != 0 && values[at] > 0 ? values[at] : 0;
    std::fill(values + inside, values + reach - 1, 0.0F);
  }
  if (unitless) match_diagonal_totals(block.values, profile_, job);
  call_zeros(block, job);
  return block;
}

void EnhancedMap::call_zeros(Block& block, const Job& job) const {
  block.structural = fit_->structural_chance(profile_, block.values, job);
  if (!block.structural) return;
  const BinRange rows = block.values.rows();
  const BinRange span = span_of(rows.begin);
  const Band counts = read_band(*profile_.map, span, rows, block.values.distances(), job);
  for (Bin row = rows.begin; row < rows.end; ++row) {
    for (BinCount distance = 1; distance < counts.distances().end; ++distance) {
      float& chance = block.structural->at(row, distance);
      if (chance == 0) continue;
      if (row + distance >= span.end || counts.at(row, distance) > 0 || profile_.usable[row] == 0 ||
          profile_.usable[row + distance] == 0)
        chance = 0;
      if (reliable_ && chance >= 0.5F) block.values.at(row, distance) = 0;
    }
  }
}

Pixels EnhancedMap::read(BinRange rows, BinRange columns, const Job& job) const {
  Pixels pixels;
  for (const BinRange part : blocks(rows)) {
    const Pixels raw = profile_.map->fetch(part, columns, job);
    const Bin end = span_of(part.begin).end;
    const BinRange within_reach = columns.within({0, std::min(part.end - 1 + reach_, end)});
    const auto block = within_reach.empty() ? nullptr : predict(part, job);
    if (pixels.empty())
      pixels.reserve(raw.size() +
                     (block ? static_cast<std::size_t>(part.size()) * block->values.distances().size() : 0));
    auto carried = raw.begin();
    for (Bin row = part.begin; block && row < part.end; ++row) {
      const BinRange predicted{row + 1, std::min(row + reach_, end)};
      const std::int64_t first_key = Pixel{row, predicted.begin, 0}.key();
      for (; carried != raw.end() && carried->key() < first_key; ++carried) pixels.push_back(*carried);
      while (carried != raw.end() && carried->row == row && carried->column < predicted.end) ++carried;
      append_row(block->values, row, predicted.within(columns), 0, pixels);
    }
    pixels.insert(pixels.end(), carried, raw.end());
  }
  return pixels;
}

Pixels EnhancedMap::structural_zeros(BinRange rows, BinRange columns, const Job& job) const {
  Pixels pixels;
  for (const BinRange part : blocks(rows)) {
    const auto block = predict(part, job);
    for (Bin row = part.begin; block && block->structural && row < part.end; ++row) {
      append_row(*block->structural, row, columns, least_structural_chance, pixels);
    }
  }
  return pixels;
}

MapPtr structural_zero_map(std::shared_ptr<const EnhancedMap> map) {
  return std::make_shared<StructuralZeroMap>(std::move(map));
}

}  // namespace hiclens
