#include "maps/heatmap_plottable.hpp"

namespace hiclens::ui {
namespace {

// On the map itself, whose colours do not follow the theme.
constexpr QRgb reach_colour = qRgb(96, 118, 150);
constexpr QRgb outline_colour = qRgb(0, 130, 200);

}  // namespace

QTransform map_to_pixels(const QCPAxisRect& frame, bool triangle) {
  const QRectF area = frame.rect();
  const QCPRange x = x_of(&frame)->range();
  const QCPRange y = y_of(&frame)->range();
  const double across = area.width() / x.size();
  const double down = area.height() / y.size();
  const double left = area.left() - (x.lower * across);
  if (!triangle) return {across, 0, 0, down, left, area.top() - (y.lower * down)};
  return {across / 2, -down, across / 2, down, left, area.bottom() + (y.lower * down)};
}

void HeatmapPlottable::draw(QCPPainter* painter) {
  const MapTile* tile = feed_.tile();
  if (tile == nullptr || !view_.subject()) {
    draw_note(painter, feed_.status(), Qt::AlignCenter);
    return;
  }
  const QTransform to_pixels = map_to_pixels(*keyAxis()->axisRect(), view_.is_triangle());
  draw_tile(painter, *tile, to_pixels);
  painter->setAntialiasing(true);
  painter->setBrush(Qt::NoBrush);
  if (view_.locus().whole_genome) draw_chromosome_edges(painter, to_pixels);
  if (view_.is_cis()) {
    draw_reach(painter, *tile, to_pixels);
    draw_domains(painter, to_pixels);
    draw_loops(painter, to_pixels);
  }
  draw_note(painter, feed_.status(), Qt::AlignTop | Qt::AlignRight);
  if (tile->picture.splits_homologues) {
    const bool shows_both = view_.locus().whole_genome || view_.is_cis();
    const bool is_above = view_.rows().chromosome <= view_.columns().chromosome;
    if (shows_both || is_above) draw_note(painter, "Paternal", Qt::AlignTop | Qt::AlignRight);
    if (shows_both ? !view_.is_triangle() : !is_above)
      draw_note(painter, "Maternal", Qt::AlignBottom | Qt::AlignLeft);
  }
  if (tile->picture.structural && !tile->picture.calls_are_reliable)
    draw_note(painter, "Structural zeros are unreliable at this depth", Qt::AlignBottom | Qt::AlignLeft);
}

void HeatmapPlottable::draw_tile(QCPPainter* painter, const MapTile& tile,
                                 const QTransform& to_pixels) const {
  const Raster& raster = tile.picture.raster;
  const auto size = static_cast<double>(tile.resolution);
  const QTransform from_entries = QTransform(size * raster.stride, 0, 0, size * raster.stride,
                                             size * raster.columns.begin, size * raster.rows.begin) *
                                  to_pixels;
  // Only what shows: a figure should not carry the margin, or hide data outside its frame.
  const QRect visible =
      from_entries.inverted().mapRect(QRectF(keyAxis()->axisRect()->rect())).toAlignedRect() &
      tile.image.rect();
  if (visible.isEmpty()) return;
  const QImage part(tile.image.constScanLine(visible.top()) + (visible.left() * sizeof(QRgb)),
                    visible.width(), visible.height(), tile.image.bytesPerLine(), tile.image.format());
  painter->save();
  painter->setAntialiasing(false);
  painter->setTransform(from_entries, true);
  draw_pixels(*painter, visible, part);
  painter->restore();
}

void HeatmapPlottable::draw_chromosome_edges(QCPPainter* painter, const QTransform& to_pixels) const {
  const Bins bins(view_.subject()->info.genome, view_.resolution());
  const double span = view_.extent().span;
  painter->setPen(QPen(QColor(110, 110, 120, 130), 0.7));
  for (int chromosome = 1; chromosome < bins.genome().size(); ++chromosome) {
    if (bins.of(chromosome - 1).size() < bins.size() / 300) continue;
    const auto edge = static_cast<double>(bins.of(chromosome).begin * bins.resolution());
    painter->drawLine(to_pixels.map(QLineF(edge, 0, edge, span)));
    painter->drawLine(to_pixels.map(QLineF(0, edge, span, edge)));
  }
}

void HeatmapPlottable::draw_reach(QCPPainter* painter, const MapTile& tile,
                                  const QTransform& to_pixels) const {
  if (tile.picture.reach == 0) return;
  const double offset = static_cast<double>(tile.picture.reach) - (static_cast<double>(tile.resolution) / 2);
  const QCPRange x = keyAxis()->range();
  const PanelContent& content = feed_.content();
  const bool split = content.mode == PanelMode::split;
  painter->setPen(QPen(QColor(reach_colour), 1, Qt::DashLine));
  for (const auto& [side, source] : {std::pair(-1.0, &content.first), std::pair(1.0, &content.second)}) {
    if (split && source->is<RawCounts>()) continue;
    const double shift = view_.is_triangle() ? -side * offset / 2 : 0;
    painter->drawLine(
        to_pixels.map(QLineF(x.lower, x.lower + (side * offset), x.upper, x.upper + (side * offset))
                          .translated(shift, shift)));
  }
}

void HeatmapPlottable::draw_domains(QCPPainter* painter, const QTransform& to_pixels) const {
  const Track* track = domains_ != nullptr ? domains_->track() : nullptr;
  if (track == nullptr || !track->boundaries) return;
  painter->setPen(QPen(QColor(outline_colour), 1.2));
  const std::vector<Boundary>& boundaries = *track->boundaries;
  for (std::size_t next = 1; next < boundaries.size(); ++next) {
    const double start = boundaries[next - 1].bin.middle(track->resolution);
    const double end = boundaries[next].bin.middle(track->resolution);
    if (end < keyAxis()->range().lower || start > keyAxis()->range().upper) continue;
    painter->drawLine(to_pixels.map(QLineF(start, start, end, start)));
    painter->drawLine(to_pixels.map(QLineF(end, start, end, end)));
  }
}

void HeatmapPlottable::draw_loops(QCPPainter* painter, const QTransform& to_pixels) const {
  painter->setPen(QPen(QColor(outline_colour), 1.2));
  for (const AnnotationFeed* feed : loops_) {
    if (feed->slice() == nullptr || feed->slice()->kind != Annotation::Kind::pairs) continue;
    for (const Feature& loop : feed->slice()->features) {
      if (loop.parts.empty()) continue;
      painter->drawEllipse(to_pixels.map(QPointF(static_cast<double>(loop.parts[1].middle()),
                                                 static_cast<double>(loop.parts[0].middle()))),
                           5, 5);
    }
  }
}

}  // namespace hiclens::ui
