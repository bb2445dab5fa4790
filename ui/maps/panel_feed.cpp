#include "maps/panel_feed.hpp"

#include "common/qt_text.hpp"

namespace hiclens::ui {
namespace {

BinRange bins_under(Bp start, Bp span, Bp resolution) {
  return {static_cast<Bin>(start / resolution), static_cast<Bin>(((start + span - 1) / resolution) + 1)};
}

BinRange shifted(BinRange bins, Bin by) { return bins.widened(-by, by); }

QString percent(const QString& doing, double fraction) {
  return QString("%1… %2%").arg(doing).arg(qRound(100 * fraction));
}

}  // namespace

bool PanelFeed::TileOrder::covers(const TileOrder& view) const {
  return source == view.source && chromosome == view.chromosome && log_colours == view.log_colours &&
         contrast == view.contrast && stride == view.stride && view.rows.within(rows) == view.rows &&
         view.columns.within(columns) == view.columns;
}

PanelFeed::PanelFeed(Workspace& workspace)
    : workspace_(workspace), drawing_(workspace.workers), measuring_(workspace.workers) {}

void PanelFeed::clear() {
  drawing_.cancel();
  measuring_.cancel();
  wanted_ = ordered_ = {};
  tile_.reset();
  track_.reset();
  tile_status_.clear();
  track_status_.clear();
}

void PanelFeed::follow(const PanelSource& source, int pixels) {
  const ProjectView& view = workspace_.view.settings();
  TileOrder order{source, workspace_.view.region().chromosome, view.log_colours, view.contrast};
  order.rows = bins_under(view.top, view.span, source.resolution);
  order.columns = bins_under(view.left, view.span, source.resolution);
  // No entry may be smaller than a screen pixel, or a lone contact could vanish.
  order.stride = static_cast<Bin>((view.span / source.resolution / std::max(pixels, 100)) + 1);

  const bool new_map = source != wanted_.source || order.chromosome != wanted_.chromosome;
  // After a zoom the old tile is still true, only coarser or finer, and stays until the new one comes.
  PanelSource rezoomed = wanted_.source;
  rezoomed.resolution = source.resolution;
  if (source != rezoomed || order.chromosome != wanted_.chromosome) clear();
  if (new_map) drawing_.cancel();
  wanted_ = order;
  if (new_map || window_ != view.insulation_bins) {
    window_ = view.insulation_bins;
    track_.reset();
    track_status_.clear();
    measure(false);
  }
  // While dragging, a tile that is under way is finished first, or none would ever arrive.
  if (!drawing_.is_running() && !ordered_.covers(wanted_)) draw();
}

MapTile PanelFeed::render(MapStore& store, const TileOrder& order, const Job& job) {
  const PanelSource& source = order.source;
  MapTile tile{.resolution = source.resolution};
  MapPtr map = store.raw(*source.subject, source.resolution, job.part(0, 0.5));
  std::shared_ptr<const InsulationSubject> panel;
  std::span<const std::uint8_t> usable;
  if (source.kind != PanelSource::Kind::raw) {
    panel = store.panel(source, job.part(0.5, 0.8));
    map = panel->values;
    usable = panel->usable;
    tile.reach = panel->reach * source.resolution;
    if (source.kind == PanelSource::Kind::enhanced) tile.device = to_qt(panel->enhancer->fit(job)->device());
  }
  const BinRange whole = map->bins().of(order.chromosome);
  tile.raster =
      rasterise(*map, shifted(order.rows, whole.begin).within(whole),
                shifted(order.columns, whole.begin).within(whole), order.stride, usable, job.part(0.8, 1));
  tile.raster.rows = shifted(tile.raster.rows, -whole.begin);
  tile.raster.columns = shifted(tile.raster.columns, -whole.begin);
  tile.scale = ColourScale::fitted(store.range(*source.subject, source.resolution, order.chromosome, job),
                                   order.log_colours, order.contrast);
  tile.image = tile.scale.paint(tile.raster);
  return tile;
}

void PanelFeed::draw() {
  ordered_ = wanted_;
  for (BinRange* bins : {&ordered_.rows, &ordered_.columns}) {
    *bins = bins->widened(bins->size() / 3, bins->size() / 3);
    bins->begin = std::max(bins->begin, 0) / ordered_.stride * ordered_.stride;
  }
  const auto report = [this](const QString& status) {
    tile_status_ = status;
    emit changed();
  };
  drawing_.start(
      Priority::view,
      [&store = workspace_.store, order = ordered_](const Job& job) {
        return std::make_shared<const MapTile>(render(store, order, job));
      },
      [this, report](std::shared_ptr<const MapTile> tile) {
        tile_ = std::move(tile);
        if (!ordered_.covers(wanted_)) draw();
        report({});
      },
      [this, report](const QString& failure) {
        tile_.reset();
        report(failure);
      },
      [this, report](double fraction) {
        if (!tile_)
          report(percent(source().kind == PanelSource::Kind::enhanced ? "Enhancing" : "Reading", fraction));
      });
}

void PanelFeed::measure(bool with_boundaries) {
  has_boundaries_ = false;
  const auto report = [this](const QString& status) {
    track_status_ = status;
    emit changed();
  };
  measuring_.start(
      Priority::track,
      [&store = workspace_.store, order = wanted_, window = window_, with_boundaries](const Job& job) {
        return store.track(order.source, order.chromosome, window, with_boundaries, job);
      },
      [this, report, with_boundaries](std::shared_ptr<const InsulationTrack> track) {
        track_ = std::move(track);
        has_boundaries_ = with_boundaries;
        if (!with_boundaries) measure(true);
        report(with_boundaries ? QString() : "Testing boundaries…");
      },
      report,
      [report, with_boundaries](double fraction) {
        report(percent(with_boundaries ? "Testing boundaries" : "Measuring insulation", fraction));
      });
}

}  // namespace hiclens::ui
