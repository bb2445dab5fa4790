#include "study/maps/panel_picture.hpp"

#include <cmath>
#include <format>
#include <numeric>

#include "contacts/pooling.hpp"
#include "genome/assemblies.hpp"
#include "structure/distance_map.hpp"
#include "study/maps/structures.hpp"

namespace hiclens {
namespace {

void require_same_assembly(const SourceInfo& source, const Genome& view) {
  if (const std::string conflict = genome_conflict(*source.genome, view); !conflict.empty()) {
    throw UserError(
        std::format("{} is on another assembly than the selected cell ({}).", source.name, conflict));
  }
}

/// A panel's map with its bins numbered as the window needs them.
struct Placed {
  MapPtr map;
  std::vector<std::uint8_t> usable;
  BinCount reach = 0;
  /// Its uncorrected values, if they are computed as they are read.
  std::shared_ptr<const EnhancedMap> enhanced;
  Bin first_row = 0;
  Bin first_column = 0;
};

Placed place(MapStore& store, const MapSpec& source, bool needs_mask, const MapWindow& window,
             const Job& job) {
  Placed placed;
  // A map too large for memory is drawn without waiting for the pass that finds its gaps.
  if (source.is_plain() && !needs_mask) placed.map = store.raw(*source.subject, source.resolution, job);
  if (!placed.map || placed.map->is_small()) {
    const auto panel = store.panel(source, job);
    placed = {panel->values, panel->usable, panel->reach, panel->enhanced};
  }
  const SourceInfo& info = source.subject->info;
  const Bins own = placed.map->bins();
  if (window.row_chromosome != MapWindow::whole_genome) {
    placed.first_row = own.of(chromosome_in(info, *window.genome, window.row_chromosome)).begin;
    placed.first_column = own.of(chromosome_in(info, *window.genome, window.column_chromosome)).begin;
  } else if (own.genome().chromosomes() != window.genome->chromosomes()) {
    require_same_assembly(info, *window.genome);
    placed.map = onto_genome(placed.map, merged_genome(window.genome, own.genome()), job);
    placed.enhanced.reset();
    placed.usable = usable_on(placed.usable, own, placed.map->bins());
  }
  return placed;
}

/// Divides each pixel by what is expected at its distance, or between its two chromosomes.
class OverExpected final : public ContactMap {
 public:
  OverExpected(MapStore& store, MapSpec source, const Bins& bins, MapPtr observed)
      : ContactMap(bins), store_(store), source_(std::move(source)), observed_(std::move(observed)) {}

  [[nodiscard]] BinCount block_rows() const override { return observed_->block_rows(); }
  [[nodiscard]] std::size_t bytes() const override { return 0; }

 private:
  [[nodiscard]] Pixels read(BinRange rows, BinRange columns, const Job& job) const override {
    Pixels pixels = observed_->fetch(rows, columns, job);
    const Genome& own = *source_.subject->info.genome;
    const auto own_number = [&](int chromosome) {
      return own.find(bins().genome()[chromosome].name).value_or(0);
    };
    std::map<std::pair<int, int>, std::shared_ptr<const Expected>> known;
    for (Pixel& pixel : pixels) {
      const std::pair pair(bins().chromosome_of(pixel.row), bins().chromosome_of(pixel.column));
      std::shared_ptr<const Expected>& expected = known[pair];
      if (!expected)
        expected = store_.expected(source_, own_number(pair.first), own_number(pair.second), job);
      const double mean =
          expected->smooth[std::min<std::size_t>(pixel.distance(), expected->smooth.size() - 1)];
      pixel.value = mean > 0 ? pixel.value / mean : 0;
    }
    return pixels;
  }

  MapStore& store_;
  MapSpec source_;
  MapPtr observed_;
};

PanelPicture draw_source(MapStore& store, const MapSpec& source, const PanelContent& content,
                         const MapWindow& window, const Job& job) {
  Placed placed = place(store, source, content.over_expected, window, job.part(0, 0.7));
  const auto& enhanced = placed.enhanced;
  if (content.over_expected)
    placed.map = std::make_shared<OverExpected>(store, source, placed.map->bins(), placed.map);
  const Bins view(window.genome, source.resolution);
  const auto inside = [&](BinRange bins, int chromosome, Bin first) {
    const BinCount size = chromosome == MapWindow::whole_genome ? view.size() : view.of(chromosome).size();
    return bins.within({0, size}).shifted(first).within(placed.map->bins().all());
  };
  const bool amounts = content.units() == PanelContent::Units::amount;
  const BinRange rows = inside(window.rows, window.row_chromosome, placed.first_row);
  const BinRange columns = inside(window.columns, window.column_chromosome, placed.first_column);
  if (enhanced && window.row_chromosome == window.column_chromosome) enhanced->prepare(rows, job);
  PanelPicture picture{rasterise(*placed.map, rows, columns, window.stride, placed.usable, job.part(0.7, 1),
                                 amounts ? Pooling::largest : Pooling::mean),
                       placed.reach * source.resolution};
  picture.covers_trans = enhanced && enhanced->fit().scope() == Fit::Scope::genome;
  if (enhanced && content.marks_zeros && source.cohort()) {
    picture.structural = rasterise(*structural_zero_map(enhanced), rows, columns, window.stride, {},
                                   job.quiet(), Pooling::mean);
    picture.calls_are_reliable = enhanced->calls_are_reliable();
  }
  picture.raster.rows = picture.raster.rows.shifted(-placed.first_row);
  picture.raster.columns = picture.raster.columns.shifted(-placed.first_column);
  if (const auto enhancer = store.enhancer_of(source, job)) picture.device = enhancer->device();
  return picture;
}

/// The factors that bring both maps to the depth of the shallower. Normalised values need none.
std::pair<float, float> depth_factors(MapStore& store, const PanelContent& content, const Job& job) {
  if (content.mode == PanelMode::single || content.over_expected || content.first.is_balanced() ||
      content.first.subject == content.second.subject) {
    return {1, 1};
  }
  const double first = store.depth(*content.first.subject, content.first.resolution, job);
  const double second = store.depth(*content.second.subject, content.second.resolution, job);
  if (first <= 0 || second <= 0) return {1, 1};
  return {std::min(second / first, 1.0), std::min(first / second, 1.0)};
}

PanelPicture draw_both(MapStore& store, const PanelContent& content, const MapWindow& window,
                       const Job& job) {
  PanelPicture picture = draw_source(store, content.first, content, window, job.part(0, 0.5));
  const PanelPicture other = draw_source(store, content.second, content, window, job.part(0.5, 1));
  picture.reach = std::max(picture.reach, other.reach);
  if (picture.device.empty()) picture.device = other.device;
  const auto [first_factor, second_factor] = depth_factors(store, content, job.quiet());

  Raster& raster = picture.raster;
  const bool above_throughout = window.row_chromosome < window.column_chromosome;
  for (Bin row = raster.rows.begin; row < raster.rows.end; row += raster.stride) {
    for (Bin column = raster.columns.begin; column < raster.columns.end; column += raster.stride) {
      float& value = raster.values[raster.index(row, column)];
      const bool in_both = other.raster.rows.contains(row) && other.raster.columns.contains(column);
      const float first = value * first_factor;
      const float second =
          in_both ? other.raster.values[other.raster.index(row, column)] * second_factor : std::nanf("");
      const bool above = window.row_chromosome == window.column_chromosome ? row <= column : above_throughout;
      if (content.mode == PanelMode::split) value = above ? first : second;
      if (content.mode == PanelMode::difference) value = first - second;
      if (content.mode == PanelMode::ratio) value = first / second;  // NaN, like a masked bin, if both are 0
    }
  }
  return picture;
}

/// Cis contacts for each base pair; 0 where values do not grow with depth. A thinned map counts as its whole,
/// since it is shown to be compared with that.
double depth_shown(const PanelContent& content) {
  if (content.over_expected || content.first.is_balanced() || content.units() == PanelContent::Units::ratio ||
      content.units() == PanelContent::Units::distance)
    return 0;
  const auto density = [](const Subject& subject) {
    return subject.summary.cis / subject.fraction /
           static_cast<double>(std::max<Bp>(subject.summary.covered_length, 1));
  };
  const double first = density(*content.first.subject);
  return content.mode == PanelMode::single ? first : std::min(first, density(*content.second.subject));
}

}  // namespace

int chromosome_in(const SourceInfo& source, const Genome& view, int chromosome) {
  require_same_assembly(source, view);
  const auto own = source.genome->find(view[chromosome].name);
  if (!own) throw UserError(std::format("{} has no {}.", source.name, view[chromosome].name));
  return *own;
}

PanelPicture draw_panel(MapStore& store, const PanelContent& content, const MapWindow& window,
                        const Job& job) {
  if (content.mode != PanelMode::single) {
    if (content.first.is<BeadDistances>() || content.second.is<BeadDistances>())
      throw UserError("Distances need a panel of their own.");
    return draw_both(store, content, window, job);
  }
  const auto structure =
      content.first.distances() != nullptr ? content.first.distances()->structure : nullptr;
  if (!structure || !has_homologues(compute_structure(store, *structure, {}, job)->structure()))
    return draw_source(store, content.first, content, window, job);
  PanelContent copies{.mode = PanelMode::split, .first = content.first, .second = content.first};
  copies.second.values = BeadDistances{structure, Homologue::maternal};
  PanelPicture picture = draw_both(store, copies, window, job);
  picture.splits_homologues = true;
  return picture;
}

std::vector<int> colour_range_groups(const std::vector<PanelContent>& panels) {
  constexpr double widest_depth_ratio = 4;
  std::vector<int> order(panels.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](int at) { return std::pair(panels[at].units(), depth_shown(panels[at])); });
  std::vector<int> groups(panels.size());
  for (int shallowest = order.empty() ? 0 : order.front(); const int at : order) {
    if (panels[at].units() != panels[shallowest].units() ||
        depth_shown(panels[at]) > widest_depth_ratio * depth_shown(panels[shallowest]))
      shallowest = at;
    groups[at] = shallowest;
  }
  return groups;
}

ValueRange panel_range(MapStore& store, const PanelContent& content, const MapWindow& window,
                       const Job& job) {
  using Units = PanelContent::Units;
  if (content.units() == Units::distance) {
    const auto& structure = content.first.distances()->structure;
    if (!structure) return {};
    const auto made = compute_structure(store, *structure, {}, job);
    return {1, std::max(2 * radius_of_gyration(made->structure().points) / made->structure().spacing(), 4.0)};
  }
  if (content.units() == Units::ratio) return {0.25, 4};
  if (content.over_expected) return {-2, 2};
  const bool whole = window.column_chromosome == MapWindow::whole_genome;
  const Subject& subject = *content.first.subject;
  const int chromosome = whole ? subject.summary.busy_place.chromosome
                               : chromosome_in(subject.info, *window.genome, window.column_chromosome);
  ValueRange range = store.range(content.first, std::min(chromosome, subject.info.genome->size() - 1), job);
  const double factor = depth_factors(store, content, job).first;
  range = {range.low * factor, range.high * factor};
  // Trans contacts are far rarer than the farthest that the range was made for.
  if (window.row_chromosome != window.column_chromosome)
    range.high = std::max(range.high / 100, std::min(range.high, 1.0));
  if (whole || window.row_chromosome != window.column_chromosome) range.low /= 20;
  if (content.units() == Units::difference) return {-range.high / 10, range.high / 10};
  return range;
}

}  // namespace hiclens
