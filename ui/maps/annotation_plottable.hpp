#pragma once

#include "maps/track_plottable.hpp"

namespace hiclens::ui {

/// A user's track: a signal as bars, intervals and genes in lanes, pairs as arcs.
class AnnotationPlottable final : public RowPlottable {
 public:
  AnnotationPlottable(const QCPAxisRect* frame, const Inks& inks, const AnnotationFeed& feed)
      : RowPlottable(frame, inks), feed_(feed) {}

  [[nodiscard]] std::optional<QCPRange> values_in_view() const override;

 protected:
  void draw(QCPPainter* painter) override;

 private:
  [[nodiscard]] Series signal() const;
  /// Its left and right on screen, at least a pixel apart.
  [[nodiscard]] std::pair<double, double> pixels_of(Span span) const;
  void draw_lanes(QCPPainter* painter, const std::vector<Feature>& features) const;
  void draw_feature(QCPPainter* painter, const Feature& feature, double middle, double thickness,
                    const QColor& colour) const;
  void draw_marked(QCPPainter* painter, const Feature& gene, const QRectF& lane) const;
  void draw_arcs(QCPPainter* painter, const std::vector<Feature>& pairs) const;

  const AnnotationFeed& feed_;
};

}  // namespace hiclens::ui
