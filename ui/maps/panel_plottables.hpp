#pragma once

// What QCustomPlot draws of a panel's feed, on screen and in exports alike. Axes are in base pairs.

#include <qcustomplot.h>

#include "maps/panel_feed.hpp"

namespace hiclens::ui {

/// A plottable that is never selected, listed in a legend or fitted to.
class FeedPlottable : public QCPAbstractPlottable {
 public:
  FeedPlottable(QCPAxis* x, QCPAxis* y, const PanelFeed& feed) : QCPAbstractPlottable(x, y), feed_(feed) {}

  double selectTest(const QPointF& /*position*/, bool /*only_selectable*/,
                    QVariant* /*details*/) const override {
    return -1;
  }
  QCPRange getKeyRange(bool& found, QCP::SignDomain /*sign*/) const override {
    found = false;
    return {};
  }
  QCPRange getValueRange(bool& found, QCP::SignDomain sign, const QCPRange& /*keys*/) const override {
    return getKeyRange(found, sign);
  }

 protected:
  void drawLegendIcon(QCPPainter* /*painter*/, const QRectF& /*area*/) const override {}
  void draw_note(QCPPainter* painter, const QString& text, Qt::Alignment alignment) const;
  [[nodiscard]] const PanelFeed& feed() const { return feed_; }

 private:
  const PanelFeed& feed_;
};

/// The tile, and a dashed line where predictions end.
class HeatmapPlottable final : public FeedPlottable {
 public:
  using FeedPlottable::FeedPlottable;

 protected:
  void draw(QCPPainter* painter) override;
};

/// The insulation curve, and each boundary with the raw contacts that cross it and its flanks.
class InsulationPlottable final : public FeedPlottable {
 public:
  using FeedPlottable::FeedPlottable;

  /// The share of the plot's height, at its foot, that is kept for the boundaries.
  static constexpr double marks_share = 0.24;

  /// The boundary drawn within a few pixels of `x`, or null.
  [[nodiscard]] const Boundary* boundary_near(double x) const;
  /// The scores in view; an empty range if there are none.
  [[nodiscard]] QCPRange scores_in_view() const;

 protected:
  void draw(QCPPainter* painter) override;

 private:
  [[nodiscard]] double x_of(Bin bin) const;
  [[nodiscard]] BinRange bins_in_view() const;
  /// False if no score is in view.
  bool draw_curve(QCPPainter* painter) const;
  void draw_boundaries(QCPPainter* painter) const;
};

}  // namespace hiclens::ui
