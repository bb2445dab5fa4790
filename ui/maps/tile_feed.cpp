#include "maps/tile_feed.hpp"

namespace hiclens::ui {
namespace {

constexpr QRgb structural_colour = qRgb(86, 180, 233);

BinRange bins_under(double start, double span, Bp resolution) {
  const auto size = static_cast<double>(resolution);
  return {static_cast<Bin>(std::max(start, 0.0) / size), static_cast<Bin>(std::ceil((start + span) / size))};
}

bool same_chromosomes(const MapWindow& a, const MapWindow& b) {
  const auto name = [](const MapWindow& window, int index) {
    return index < 0 || !window.genome ? "" : (*window.genome)[index].name;
  };
  return name(a, a.row_chromosome) == name(b, b.row_chromosome) &&
         name(a, a.column_chromosome) == name(b, b.column_chromosome) &&
         (a.row_chromosome != MapWindow::whole_genome || a.genome == b.genome);
}

PanelContent at_resolution(PanelContent content, Bp resolution) {
  content.first.resolution = resolution;
  if (content.second.subject) content.second.resolution = resolution;
  return content;
}

}  // namespace

MapWindow window_of(const ViewState& view, Bp resolution, int pixels, Bp beyond) {
  const ViewState::Extent extent = view.extent();
  const bool whole = view.locus().whole_genome;
  const auto extra = static_cast<double>(beyond);
  return {view.subject()->info.genome,
          whole ? MapWindow::whole_genome : view.rows().chromosome,
          whole ? MapWindow::whole_genome : view.columns().chromosome,
          bins_under(extent.top - extra, extent.span + (2 * extra), resolution),
          bins_under(extent.left - extra, extent.span + (2 * extra), resolution),
          std::max(static_cast<Bin>(
                       std::ceil(extent.span / static_cast<double>(resolution) / std::max(pixels, 1))),
                   1)};
}

MapTile render_tile(MapStore& store, const PanelContent& content, const std::vector<PanelContent>& sharing,
                    const MapWindow& window, const ProjectView& colours, const Job& job) {
  MapTile tile{.picture = draw_panel(store, content, window, job), .resolution = content.first.resolution};
  ValueRange range = panel_range(store, content, window, job.quiet());
  for (const PanelContent& other : sharing) {
    try {
      const ValueRange own = panel_range(store, other, window, job.quiet());
      range = {std::min(range.low, own.low), std::max(range.high, own.high)};
    } catch (const UserError&) {  // NOLINT(bugprone-empty-catch): that panel shows its own failure
    }
  }
  tile.scale = ColourScale::fitted(content.units(), range, colours);

  tile.image = tile.scale.paint(tile.picture.raster);
  if (const auto& chances = tile.picture.structural) {
    const std::span pixels(reinterpret_cast<QRgb*>(tile.image.bits()), chances->values.size());
    std::ranges::transform(chances->values, pixels, pixels.begin(), [](float chance, QRgb colour) {
      return chance >= 0.5F ? structural_colour : colour;
    });
  }
  return tile;
}

bool TileFeed::Order::covers(const Order& view) const {
  return content == view.content && sharing == view.sharing && colours == view.colours &&
         same_chromosomes(window, view.window) && window.stride == view.window.stride &&
         view.window.rows.within(window.rows) == view.window.rows &&
         view.window.columns.within(window.columns) == view.window.columns;
}

void TileFeed::follow(const std::optional<PanelContent>& content, const std::vector<PanelContent>& sharing,
                      const MapWindow& window) {
  const PanelContent next = content.value_or(PanelContent());
  const bool same_place = same_chromosomes(window, wanted_.window);
  // After a zoom the old tile is still true, only coarser or finer, and stays until the new one comes.
  if (!same_place || next != at_resolution(wanted_.content, next.first.resolution)) tile_.reset();
  if (!same_place || next != wanted_.content || !content) {
    stop(content ? ""
                 : "This panel’s cell or group is no longer open, or none of its cells passes the filters.");
    ordered_ = {};
  }
  const ProjectView& view = workspace().view.settings();
  wanted_ = {next,
             sharing,
             window,
             {.colour_map = view.colour_map, .log_colours = view.log_colours, .contrast = view.contrast}};
  // While dragging, a tile that is under way is finished first, or none would ever arrive.
  if (content && !is_busy() && !ordered_.covers(wanted_)) draw();
}

void TileFeed::draw() {
  ordered_ = wanted_;
  for (BinRange* bins : {&ordered_.window.rows, &ordered_.window.columns}) {
    *bins = bins->widened(bins->size() / 4, bins->size() / 4);
    bins->begin = std::max(bins->begin, 0) / ordered_.window.stride * ordered_.window.stride;
  }
  const MapSpec& source = ordered_.content.first;
  const char* doing = source.is<EnhancedValues>() ? "Enhancing" : "Reading";
  start(
      Priority::view, source.is_balanced() ? "Balancing" : doing,
      [order = ordered_](MapStore& store, const Job& job) {
        return std::make_shared<const MapTile>(
            render_tile(store, order.content, order.sharing, order.window, order.colours, job));
      },
      [this](std::shared_ptr<const MapTile> tile) {
        tile_ = std::move(tile);
        if (!ordered_.covers(wanted_)) draw();
      });
}

}  // namespace hiclens::ui
