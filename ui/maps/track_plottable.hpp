#pragma once

#include "maps/track_feeds.hpp"
#include "plot/frames.hpp"

namespace hiclens::ui {

/// A row under a map. Rows of one kind share their vertical range across panels.
class RowPlottable : public PlainPlottable {
 public:
  using PlainPlottable::PlainPlottable;

  /// The values in view; nothing if there are none.
  [[nodiscard]] virtual std::optional<QCPRange> values_in_view() const = 0;
  /// Of a computed track: what it turned out to be.
  [[nodiscard]] virtual std::optional<TrackKind> shown_kind() const { return std::nullopt; }
  /// The vertical range for values that span `values` over all panels.
  [[nodiscard]] virtual QCPRange axis_range(QCPRange values) const;

 protected:
  /// Values in steps of `step` base pairs from `start`.
  struct Series {
    std::span<const double> values;
    double start = 0;
    double step = 1;
  };

  [[nodiscard]] BinRange steps_in_view(const Series& series) const;
  /// Without the share `outliers` of the values at either end.
  [[nodiscard]] std::optional<QCPRange> range_of(const Series& series, double outliers = 0) const;
  /// Both return false if no value is in view.
  bool draw_curve(QCPPainter* painter, const Series& series, const QColor& colour) const;
  bool draw_bars(QCPPainter* painter, const Series& series, const QColor& above, const QColor& below,
                 double level = 0) const;
};

/// A computed track. Each boundary is drawn with the raw contacts that cross it and its flanks.
class TrackPlottable final : public RowPlottable {
 public:
  TrackPlottable(const QCPAxisRect* frame, const Inks& inks, const TrackFeed& feed)
      : RowPlottable(frame, inks), feed_(feed) {}

  /// Draws every panel's curve in that panel's colour, with its distance from this one's.
  void overlay(std::vector<const TrackFeed*> panels) { overlaid_ = std::move(panels); }

  [[nodiscard]] const TrackFeed& feed() const { return feed_; }
  [[nodiscard]] std::optional<QCPRange> values_in_view() const override;
  [[nodiscard]] std::optional<TrackKind> shown_kind() const override {
    return feed_.track() != nullptr ? feed_.track()->kind : feed_.kind();
  }
  [[nodiscard]] QCPRange axis_range(QCPRange values) const override;
  /// The boundary drawn within a few pixels of `x`, or null.
  [[nodiscard]] const Boundary* boundary_near(double x) const;
  /// Over the bins in view; NaN until both tracks are there.
  [[nodiscard]] double distance_to(const TrackFeed& other) const;

 protected:
  void draw(QCPPainter* painter) override;

 private:
  [[nodiscard]] static Series series_of(const Track& track) {
    return {track.values, 0, static_cast<double>(track.resolution)};
  }

  [[nodiscard]] QCPRange curve_range(QCPRange values) const;
  [[nodiscard]] double x_of_bin(Bin bin) const;
  bool draw_values(QCPPainter* painter, const Track& track) const;
  void draw_distances(QCPPainter* painter) const;
  void draw_boundaries(QCPPainter* painter, const Track& track) const;

  const TrackFeed& feed_;
  std::vector<const TrackFeed*> overlaid_;
};

}  // namespace hiclens::ui
