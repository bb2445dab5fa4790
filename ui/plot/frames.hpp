#pragma once

#include <qcustomplot.h>

#include "common/theme.hpp"

namespace hiclens::ui {

/// Holds elements that its owner places: squares and aligned tracks do not fit a grid.
class FreeLayout final : public QCPLayoutGrid {
 public:
  /// Empties `plot` and becomes its only layout.
  explicit FreeLayout(QCustomPlot& plot);

  void updateLayout() override {}
  [[nodiscard]] QSize minimumOuterSizeHint() const override { return {360, 280}; }

  /// A thin box that fills exactly its rectangle, with ticks on the sides in `ticked`.
  QCPAxisRect* add_frame(QCPAxis::AxisTypes ticked, const Inks& inks);
  /// `scale` times the plot's font.
  QCPTextElement* add_text(double scale, bool bold, const QColor& colour);
};

[[nodiscard]] inline QCPAxis* x_of(const QCPAxisRect* rect) { return rect->axis(QCPAxis::atBottom); }
[[nodiscard]] inline QCPAxis* y_of(const QCPAxisRect* rect) { return rect->axis(QCPAxis::atLeft); }

/// Sized in pixels, so that it is the same on a screen, in an image and on a page.
[[nodiscard]] QFont scaled_font(QFont font, double scale);

/// Sets `text`, on two lines if it needs and has them, and shortened if it is still too wide.
void set_fitted_text(QCPTextElement& element, const QString& text);

/// Colours an axis for a theme.
void ink_axis(QCPAxis& axis, const Inks& inks);

/// Draws `image` over `area` of the painter's coordinates with hard pixel edges, also in PDF and SVG.
void draw_pixels(QCPPainter& painter, const QRectF& area, const QImage& image);

/// An element that a function draws, in the plot's font and the text colour.
class DrawnElement final : public QCPLayoutElement {
 public:
  using Draw = std::function<void(QCPPainter& painter, const QRect& area)>;
  DrawnElement(FreeLayout& layout, const Inks& inks, Draw draw)
      : QCPLayoutElement(layout.parentPlot()), ink_(inks.text), draw_(std::move(draw)) {
    layout.addElement(this);
  }

 protected:
  void draw(QCPPainter* painter) override {
    painter->setFont(scaled_font(mParentPlot->font(), 1));
    painter->setPen(ink_);
    draw_(*painter, outerRect());
  }

 private:
  QColor ink_;
  Draw draw_;
};

/// A plottable that is never selected, listed in a legend or fitted to.
class PlainPlottable : public QCPAbstractPlottable {
 public:
  PlainPlottable(const QCPAxisRect* rect, const Inks& inks)
      : QCPAbstractPlottable(x_of(rect), y_of(rect)), inks_(inks) {}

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
  /// Small grey text inside the frame.
  void draw_note(QCPPainter* painter, const QString& text, Qt::Alignment alignment) const;
  [[nodiscard]] QFont small_font() const { return scaled_font(mParentPlot->font(), 0.85); }
  [[nodiscard]] const Inks& inks() const { return inks_; }

 private:
  Inks inks_;
};

}  // namespace hiclens::ui
