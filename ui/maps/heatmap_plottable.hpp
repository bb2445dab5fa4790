#pragma once

#include "maps/tile_feed.hpp"
#include "maps/track_feeds.hpp"
#include "plot/frames.hpp"

namespace hiclens::ui {

/// From a point of the map (column, row, in base pairs) to the plot's pixels. A triangle's axes are
/// the point's midpoint and its distance from the diagonal.
[[nodiscard]] QTransform map_to_pixels(const QCPAxisRect& frame, bool triangle);

/// A panel's tile, on screen and in figures alike, under the edge of predictions, domains and loops.
class HeatmapPlottable final : public PlainPlottable {
 public:
  HeatmapPlottable(const QCPAxisRect* frame, const Inks& inks, const ViewState& view, const TileFeed& feed)
      : PlainPlottable(frame, inks), view_(view), feed_(feed) {}

  void outline_domains_of(const TrackFeed* track) { domains_ = track; }
  void mark_loops_of(const AnnotationFeed* annotation) { loops_.push_back(annotation); }

 protected:
  void draw(QCPPainter* painter) override;

 private:
  void draw_tile(QCPPainter* painter, const MapTile& tile, const QTransform& to_pixels) const;
  void draw_chromosome_edges(QCPPainter* painter, const QTransform& to_pixels) const;
  void draw_reach(QCPPainter* painter, const MapTile& tile, const QTransform& to_pixels) const;
  void draw_domains(QCPPainter* painter, const QTransform& to_pixels) const;
  void draw_loops(QCPPainter* painter, const QTransform& to_pixels) const;

  const ViewState& view_;
  const TileFeed& feed_;
  const TrackFeed* domains_ = nullptr;
  std::vector<const AnnotationFeed*> loops_;
};

}  // namespace hiclens::ui
